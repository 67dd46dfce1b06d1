import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { actionSkill } from "../harness/actions.mjs";
import { eventually, Sandbox, skillText } from "../harness/sandbox.mjs";
import { Gateway, relaySkill, serve, someSkills, startApi } from "../harness/serving.mjs";

const version = (number) => actionSkill("clock", { version: `() => ${number}` });
const versionOf = async (gateway) => (await gateway.execute("clock", "version")).json.result;

test("an edit is served on every endpoint, and drops no call", async (context) => {
  const api = await startApi(context);
  const gateway = await serve(context, someSkills, { env: api.env });
  assert.ok((await gateway.graphql("{ relayAdded }")).errors);
  assert.ok(!(await gateway.toolNames()).includes("relay_added"));
  const held = gateway.execute("relay", "get", { path: "/held" });
  await api.holds(1);

  let isEditing = true;
  const steady = (async () => {
    while (isEditing) assert.equal((await gateway.execute("relay", "key_length")).status, 200);
  })();
  for (const number of [1, 2, 3]) {
    await gateway.edit({
      "skills/relay/skill.ts": relaySkill.replace(
        "actions: {",
        `$& added: { description: "New.", params: z.object({}), execute: () => ${number} },`,
      ),
    });
    assert.deepEqual((await gateway.graphql("{ relayAdded }")).data, { relayAdded: number });
    assert.equal((await gateway.tool("relay_added")).text, String(number));
  }
  isEditing = false;
  await steady;
  api.release();
  assert.equal((await held).json.result.path, "/held");
});

test("a broken edit keeps the last good version, and is reported", async (context) => {
  for (const path of ["skills/clock/skill.ts", "skills/clock.ts"]) {
    const gateway = await serve(context, { [path]: version(1) });
    for (const broken of [version("1 +"), "", `${version(2)}throw new Error("at load");`]) {
      await gateway.edit({ [path]: broken });
      assert.equal(await versionOf(gateway), 1);
      assert.match(
        (await gateway.send("/api/skills")).json.problems[0].message,
        /`clock` is served as it last worked/,
      );
    }
    await gateway.edit({ [path]: version(3) });
    assert.equal(await versionOf(gateway), 3);
    assert.deepEqual((await gateway.send("/api/skills")).json.problems, []);
  }
});

test("skills come and go, and one that is broken at the start keeps no other from being served", async (context) => {
  const gateway = await serve(context, { ...someSkills, "skills/broken/SKILL.md": "no frontmatter" });
  const names = async () =>
    (await gateway.graphql("{ skills { name } }")).data.skills.map(({ name }) => name);
  await gateway.running.waitFor(/broken\/SKILL.md: it has no `description`/);
  gateway.box.write({ "new/clock/skill.ts": version(1) });
  await gateway.edit(() => fs.renameSync(gateway.box.path("new"), gateway.box.path("skills/new")));
  await gateway.edit({ "skills/tables/SKILL.md": "---\nname: [" });
  assert.deepEqual(await names(), ["clock", "corner-shop", "relay", "tables"]);
  await gateway.edit({ "skills/tables/SKILL.md": skillText("tables", { body: "Rows first." }) });
  assert.match((await gateway.tool("activate_skill", { name: "tables" })).text, /^Rows first/);

  await gateway.edit(() => fs.renameSync(gateway.box.path("skills"), gateway.box.path("away")));
  assert.deepEqual(await names(), []);
  await gateway.edit(() => fs.renameSync(gateway.box.path("away/new"), gateway.box.path("skills")));
  assert.deepEqual(await names(), ["clock"]);
});

test("a skill whose file is removed and made again is served throughout", async (context) => {
  const gateway = await serve(context, { "skills/clock/skill.ts": version(1) });
  fs.rmSync(gateway.box.path("skills/clock"), { recursive: true });
  await sleep(100);
  assert.equal(await versionOf(gateway), 1);
  await gateway.edit({ "skills/clock/skill.ts": version(2) });
  assert.equal(await versionOf(gateway), 2);
});

test("a link that is pointed at a new release is followed", async (context) => {
  const box = new Sandbox(context).write({ "one/clock.ts": version(1), "two/clock.ts": version(2) });
  const gateway = await Gateway.start(box.link("skills", "one").link("next", "two"));
  await gateway.edit(() => fs.renameSync(box.path("next"), box.path("skills")));
  assert.equal(await versionOf(gateway), 2);
  await gateway.edit({ "two/clock.ts": version(3) });
  assert.equal(await versionOf(gateway), 3);
});

test("an edit to an imported file counts, and other skills keep their workers", async (context) => {
  const gateway = await serve(context, {
    "skills/clock/parts/number.ts": "export const number = 1;",
    "skills/clock/skill.ts": `import { number } from "./parts/number.ts";\n${version("number")}`,
    "skills/tally/skill.ts": actionSkill("tally", { next: "() => ++count" }, { above: "let count = 0;" }),
  });
  assert.equal((await gateway.execute("tally", "next")).json.result, 1);
  await gateway.edit({ "skills/clock/parts/number.ts": "export const number = 2;" });
  assert.equal(await versionOf(gateway), 2);
  assert.equal((await gateway.execute("tally", "next")).json.result, 2);
});

test("MCP clients that listen hear of a change", async (context) => {
  const gateway = await serve(context, { "skills/clock/skill.ts": version(1) });
  const stream = gateway.raw(
    `GET /mcp HTTP/1.1\r\nHost: localhost\r\nAuthorization: Bearer ${gateway.token}\r\nAccept: text/event-stream\r\n\r\n`,
  );
  await eventually(() => stream.received.includes("text/event-stream"), "the stream");
  await gateway.edit({ "skills/clock/skill.ts": version(2) });
  await eventually(() => stream.received.includes("notifications/tools/list_changed"), "the notice");
  assert.equal(await gateway.running.stop("SIGTERM"), 0);
});
