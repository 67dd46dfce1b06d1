// Writing an action skill: new, lint, test, build and dev.
import assert from "node:assert/strict";
import { test } from "node:test";
import { ActionSandbox, actionSkill, upstream } from "../harness/actions.mjs";
import { eventually } from "../harness/sandbox.mjs";

test("the template lints, passes its test, and builds into a valid skill", (context) => {
  const box = new ActionSandbox(context);
  box.hone(["init", "."], { status: 0 });
  const description =
    'Counts "stars": quickly. Use when the user asks how popular a repository is. Not for issues.';
  box.hone(["new", "stars", "--template", "actions", "--description", description], { status: 0 });
  assert.match(box.hone(["lint", "stars"], { status: 0 }).stdout, /no findings/);
  assert.match(box.hone(["test", "stars"], { status: 0 }).stdout, /count_stars asks GitHub.*2 passed/s);
  assert.equal(box.hone(["call", "stars", "--json"]).json.description, description);

  box.hone(["build", "stars"], { status: 0 });
  assert.deepEqual(box.list("dist/stars"), ["SKILL.md", "scripts/main.mjs"]);
  assert.match(box.hone(["lint", "dist/stars"], { status: 0 }).stdout, /no findings/);
  const page = box.read("dist/stars/SKILL.md");
  assert.match(page, /`node scripts\/main\.mjs` in place of its first word, `stars`/);
  assert.match(page, /`HONE_SECRET_STARS_TOKEN`: GitHub token, optional\..*stars count_stars --repository/s);
  assert.match(box.hone(["build", "stars"], { status: 0 }).stdout, /unchanged|up to date/);
});

test("a built script takes its credentials from the environment, and needs nothing installed", async (context) => {
  const site = await upstream(context, ({ headers }) => ({ sent: headers.authorization }));
  const actions = {
    get: `async ({ url }, ctx) => {
      console.log("asking");
      return (await ctx.fetch(url, { headers: { authorization: ctx.credentials.api_key } })).json();
    }`,
    fails: `() => { throw new Error("no"); }`,
  };
  const fields = `credentials: { api_key: { label: "Key", kind: "password" } },`;
  const box = new ActionSandbox(context)
    .skill("my_shop", actions, { fields })
    .write({ "diary.txt": "private" });
  box.hone(["build", "my_shop.ts"], { status: 0 });
  assert.deepEqual(box.list("dist/my-shop"), ["SKILL.md", "scripts/main.mjs"]);

  const run = (words, env) => box.runAside("node", ["dist/my-shop/scripts/main.mjs", ...words], { env });
  const env = { HONE_SECRET_MY_SHOP_API_KEY: "k" };
  assert.deepEqual((await run(["get", "--url", site.url], env)).json, { sent: "k" });
  const failed = await run(["fails"], env);
  assert.deepEqual([failed.status, failed.failure], [1, { ok: false, code: "UNKNOWN_ERROR", error: "no" }]);
  assert.equal(
    (await run(["get"])).failure.error,
    "Missing credentials. Set HONE_SECRET_MY_SHOP_API_KEY (Key)",
  );
});

test("an author's own frontmatter and files are kept", (context) => {
  const frontmatter =
    "---\nname: s\ndescription: Mine. Use when asked. Not for others.\nallowed-tools: Bash\n---";
  const box = new ActionSandbox(context).write({
    "s/skill.ts": actionSkill(
      "s",
      { go: "() => 1" },
      { above: 'import doc from "./SKILL.md";', fields: "doc," },
    ),
    "s/SKILL.md": `${frontmatter}\n\nSee [more](references/more.md).\n`,
    "s/references/more.md": "More.\n",
  });
  box.hone(["build", "s"], { status: 0 });
  assert.deepEqual(box.list("dist/s"), ["SKILL.md", "references/more.md", "scripts/main.mjs"]);
  const page = box.read("dist/s/SKILL.md");
  assert.ok(page.startsWith(`${frontmatter}\n\nRun each command`), page);
  assert.equal(page.split("allowed-tools").length, 2);
});

test("one broken action skill does not hold up the others", (context) => {
  const box = new ActionSandbox(context)
    .skill("good", { go: "() => 1" })
    .skill("bad", { go: { execute: "1" } });
  box.write({ "mute.ts": actionSkill("mute", { go: "() => 1" }).replace("A skill for tests.", "") });
  const { output } = box.hone(["build"], { status: 1 });
  assert.match(output, /bad\.ts.*has no `execute` function/);
  assert.match(output, /mute\.ts.*description/);
  assert.deepEqual(box.list("dist"), ["good.zip", "good/SKILL.md", "good/scripts/main.mjs"]);
});

test("hone test runs the test beside a lone file, with createContext, callAction and runSkill", (context) => {
  const actions = {
    greet: {
      params: 'z.object({ name: z.string().default("you") })',
      execute: "({ name }, ctx) => ctx.credentials.word + name",
    },
    lies: { returns: "z.number()", execute: '() => "text"' },
  };
  const box = new ActionSandbox(context).skill("s", actions).write({
    "s.test.ts": `import assert from "node:assert/strict";
      import { test } from "node:test";
      import { callAction, createContext } from "@harro/skill-sdk";
      import { runSkill } from "hone/testing";
      import skill from "./s.ts";
      const credentials = { word: "hi " };
      test("execute", () => assert.equal(skill.actions.greet.execute({ name: "x" }, createContext({ credentials })), "hi x"));
      test("defaults", async () => assert.equal(await callAction(skill, "greet", {}, { credentials }), "hi you"));
      test("params", () => assert.rejects(callAction(skill, "greet", { name: 1 }), /name: Expected string/));
      test("returns", () => assert.rejects(callAction(skill, "lies"), /does not match/));
      test("script", async () => assert.match((await runSkill(["--help"])).stdout, /greet/));`,
  });
  for (const operands of [[], ["s"], ["s.ts"], ["s.test.ts"]]) {
    assert.match(box.hone(["test", ...operands], { status: 0 }).stdout, /6 passed/);
  }
});

test("dev rebuilds each of two lone files in one folder", async (context) => {
  const box = new ActionSandbox(context).skill("a", { go: "() => 1" }).skill("b", { go: "() => 1" });
  const dev = box.start(["dev", "--out", box.path("../out")]);
  await dev.waitFor(/atching/);
  for (const name of ["a", "b"]) {
    box.skill(name, { renamed: "() => 2" });
    await eventually(
      () => box.read(`../out/${name}/SKILL.md`).includes("renamed"),
      () => dev.output,
    );
  }
});
