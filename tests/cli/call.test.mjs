// `hone call` and `hone prompt`: finding and loading a skill, its manifest, and its command line.
import assert from "node:assert/strict";
import fs from "node:fs";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { ActionSandbox, actionSkill } from "../harness/actions.mjs";
import { eventually, program } from "../harness/sandbox.mjs";

const echo = (params) => ({ params, execute: "(params) => params" });

const notes = {
  pages_list: {
    ...echo(`z.object({
      title: z.string().describe("What to look for"),
      limit: z.number().int().min(1).max(100).default(20).describe("How many"),
      ratio: z.number().optional(),
      archived: z.boolean().optional(),
      order: z.enum(["new", "old"]).optional(),
      tags: z.array(z.string()).optional(),
      filter: z.record(z.unknown()).optional(),
      id: z.union([z.string(), z.number()]).optional(),
    })`),
    returns: "z.object({ title: z.string(), limit: z.number() })",
  },
  pages_get: echo("z.object({})"),
  ping: "() => {}",
};

test("the command line is that of the skills' own documents, in the sandbox and in a built script", async (context) => {
  const box = new ActionSandbox(context).skill("notes", notes);
  box.hone(["build", "notes.ts"], { status: 0 });
  const cases = [
    [["Pages", "LIST", "--title", "a b"], { title: "a b" }],
    [["pages_list", "--title", "", "--archived"], { title: "", archived: true }],
    [["pages-list", "--title", "--force", "--archived", "No"], { title: "--force", archived: false }],
    [["pages_list", "--title=--limit", "--ratio", "-0.5"], { title: "--limit", ratio: -0.5 }],
    [["pages_list", "--title", "1", "--title", " 2 ", "--limit", "5"], { title: " 2 ", limit: 5 }],
    [
      ["pages_list", "--title", "[1]", "--tags", '["a"]', "--filter", '{"a":{"b":1}}'],
      { title: "[1]", tags: ["a"], filter: { a: { b: 1 } } },
    ],
    [["pages_list", "--title", "é😀", "--id", "7"], { title: "é😀", id: 7 }],
    [["pages_list", "--title", "true", "--id", "007", "--json"], { title: "true", id: "007" }],
  ];
  for (const [words, params] of cases) {
    const called = await box.call(["notes.ts", ...words]);
    assert.deepEqual(called.json, { limit: 20, ...params });
    assert.deepEqual([called.status, called.stderr], [0, ""]);
    assert.equal(box.run("node", ["dist/notes/scripts/main.mjs", ...words]).stdout, called.stdout);
  }
  assert.equal((await box.call(["notes", "ping"])).stdout, "null\n");

  const stray = await box.call(["notes", "pages_list", "--title", "two", "words"]);
  assert.equal(stray.json.title, "two");
  assert.match(stray.stderr, /Ignored: words/);
});

test("a wrong command line is refused with its cause, and nothing runs", async (context) => {
  const box = new ActionSandbox(context).skill("notes", notes);
  const list = ["pages_list", "--title", "x"];
  const cases = [
    [["pages_lsit"], "Unknown action: pages_lsit on skill notes. Did you mean pages_list?"],
    [["--title", "x"], "Missing action: name it before the flags"],
    [["pages_list"], "Missing required argument: --title"],
    [["pages_list", "--title", "--limit", "3"], "Argument --title needs a value"],
    [[...list, "--limt", "3"], "Unknown option: --limt. Did you mean --limit?"],
    [[...list, "--limit", "many"], "Argument --limit must be a number, received: many"],
    [[...list, "--archived", "maybe"], /must be a boolean/],
    [[...list, "--tags", "a,b"], /must be JSON, as in '\["a","b"\]'/],
    [[...list, "--filter", '{"id":12345678901234567890}'], /would be rounded/],
    [
      [...list, "--limit", "0", "--tags", "[1]"],
      "Parameter validation failed: limit: Number must be greater than or equal to 1; tags.0: Expected string, received number",
    ],
  ];
  for (const [words, expected] of cases) {
    const { status, stdout, failure } = await box.call(["notes", ...words]);
    assert.deepEqual([status, stdout, failure.ok, failure.code], [2, "", false, "USER_INPUT_ERROR"]);
    (typeof expected === "string" ? assert.equal : assert.match)(failure.error, expected);
  }
});

test("there is help at every level, and it needs no credentials", (context) => {
  const fields = `credentials: { token: { label: "Token", kind: "password" } },`;
  const box = new ActionSandbox(context).skill("notes", notes, { fields });
  const help = (...words) => box.hone(["call", ...words], { status: 0 }).stdout;

  assert.match(help("--help"), /hone call \[SKILL\]/);
  assert.match(help(), /^notes — A skill for tests\.\n {2}pages_list — Does pages_list\./);
  assert.equal(help("notes"), help("notes", "--help"));
  assert.match(help("notes"), /ping — Does ping\./);
  assert.doesNotMatch(help("notes", "pages", "--help"), /ping/);
  const action = help("notes", "pages", "list", "--help");
  assert.match(action, /--title STRING +What to look for \(required\)\n/);
  assert.match(action, /--limit INT +How many \(at least 1\) \(at most 100\) \(default: 20\)\n/);
  assert.match(action, /--ratio FLOAT\n +--archived BOOL\n +--order STRING +\(one of: new, old\)\n/);
  assert.match(action, /Returns:\n {2}\{ title, limit \}/);
});

test("the manifest loses nothing of a schema", (context) => {
  const above = `const shared = z.object({ n: z.number().gt(0) }).describe("Shared");
    const tree = z.lazy(() => z.object({ children: z.array(tree) }));`;
  const params = `z.object({
    late: z.string().optional().default("x").describe("After the wrappers"),
    list: z.array(z.string().email().max(9).describe("One")).min(1).describe("Many"),
    map: z.record(z.number().int()),
    either: z.union([z.literal("a").describe("First"), z.number().describe("Second")]).describe("Either"),
    pair: z.tuple([z.string(), z.boolean().nullable()]),
    first: shared, second: shared, tree,
  })`;
  const fields = `title: "Shapes", emoji: "🔷", logo: "<svg/>", hosts: ["{team}.example.com"], credentials: {
    team: { label: "Team", kind: "text", placeholder: "acme", help: "Its name", required: false },
    access: { label: "Google", kind: "oauth2", oauth2: { provider: "google", scopes: ["a"] } },
    old_style: z.string().describe("From the first SDK") },`;
  const actions = { draw: { ...echo(params), effect: '"write"', returns: "z.object({}).strict()" } };
  const box = new ActionSandbox(context).skill("shapes", actions, { above, fields });
  const manifest = box.hone(["call", "shapes", "--json"], { status: 0 }).json;

  const shared = {
    type: "object",
    properties: { n: { type: "number", exclusiveMinimum: 0 } },
    required: ["n"],
    description: "Shared",
  };
  const item = { type: "string", format: "email", maxLength: 9, description: "One" };
  const choices = [
    { type: "string", const: "a", description: "First" },
    { type: "number", description: "Second" },
  ];
  assert.deepEqual(manifest.actions.draw, {
    description: "Does draw.",
    effect: "write",
    params: {
      type: "object",
      properties: {
        late: { type: "string", default: "x", description: "After the wrappers" },
        list: { type: "array", items: item, minItems: 1, description: "Many" },
        map: { type: "object", additionalProperties: { type: "integer" } },
        either: { anyOf: choices, description: "Either" },
        pair: {
          type: "array",
          minItems: 2,
          maxItems: 2,
          items: [{ type: "string" }, { type: ["boolean", "null"] }],
        },
        first: shared,
        second: shared,
        tree: {
          type: "object",
          properties: { children: { type: "array", items: { $ref: "#/properties/tree" } } },
          required: ["children"],
        },
      },
      required: ["list", "map", "either", "pair", "first", "second", "tree"],
    },
    returns: { type: "object", properties: {}, additionalProperties: false },
  });
  const { title, emoji, logo, hosts } = manifest;
  assert.deepEqual([title, emoji, logo, hosts], ["Shapes", "🔷", "<svg/>", ["{team}.example.com"]]);
  assert.deepEqual(manifest.credentialFields, [
    { key: "team", label: "Team", kind: "text", placeholder: "acme", help: "Its name", required: false },
    {
      key: "access",
      label: "Google",
      kind: "oauth2",
      oauth2: { provider: "google", scopes: ["a"] },
      required: true,
    },
    { key: "old_style", label: "old_style", kind: "password", help: "From the first SDK", required: true },
  ]);
});

test("results, failures and logs follow the output protocol", async (context) => {
  const box = new ActionSandbox(context).skill(
    "out",
    {
      odd: `() => ({ when: new Date(0), half: "😀".slice(0, 1), steers: "\\u202E\\u009B", path: "\\\\udir" })`,
      breaks: { returns: "z.object({ id: z.number() })", execute: `() => ({ id: "7", extra: 1 })` },
      throws: `() => { throw new RangeError("no such page"); }`,
      coded: `() => { throw new SkillError("RATE_LIMITED", "wait", { seconds: 3n }); }`,
      cyclic: "() => { const loop = {}; loop.loop = loop; return loop; }",
      logs: `(_, ctx) => { ctx.log("found", 2, { ids: [1, 2] }); console.warn(new Error("odd")); return 1; }`,
    },
    { above: `import { SkillError } from "hone/sdk";` },
  );
  const odd = await box.call(["out", "odd"]);
  assert.deepEqual(odd.json, {
    when: "1970-01-01T00:00:00.000Z",
    half: "\uFFFD",
    steers: "\u202E\u009B",
    path: "\\udir",
  });
  assert.match(odd.stdout, /"\\u202e\\u009b"/);

  const breaks = await box.call(["out", "breaks"]);
  assert.deepEqual([breaks.status, breaks.json], [0, { id: "7", extra: 1 }]);
  assert.match(
    breaks.stderr,
    /warning: The result does not match `returns`: id: Expected number, received string/,
  );

  const throws = await box.call(["out", "throws"]);
  assert.deepEqual([throws.status, throws.stdout], [1, ""]);
  assert.deepEqual(throws.failure, { ok: false, code: "UNKNOWN_ERROR", error: "no such page" });
  assert.deepEqual((await box.call(["out", "coded", "--json"])).json, {
    ok: false,
    code: "RATE_LIMITED",
    error: "wait",
    details: { seconds: "3" },
  });
  assert.match((await box.call(["out", "cyclic"])).failure.error, /circular/);

  const logs = await box.call(["out", "logs"]);
  assert.deepEqual(logs.stderr.trim().split("\n").map(JSON.parse), [
    { level: "info", skill: "out", action: "logs", message: "found 2", fields: { ids: [1, 2] } },
    { level: "warn", skill: "out", action: "logs", message: "Error: odd" },
  ]);
});

const folderSkill = (sdk) => ({
  "skill.ts": `import { defineSkill } from "${sdk}";
    import { z } from "zod";
    import about from "./skill.json" with { type: "json" };
    import doc from "./SKILL.md";
    import { answer } from "./core/answer.ts";
    export default defineSkill({ ...about, doc, actions: { ask: { description: "Asks.", params: z.object({}), execute: async () => answer } } });`,
  "skill.json": '\uFEFF{"name": "oracle", "description": "Answers."}',
  "SKILL.md": "\uFEFF---\r\nname: oracle\r\ndescription: Answers.\r\n---\r\n\r\n# Oracle\r\n\r\nAsk it.\r\n",
  "core/answer.ts": "export const answer: number = await Promise.resolve(42);",
});
const below = (folder, files) =>
  Object.fromEntries(Object.entries(files).map(([path, content]) => [`${folder}/${path}`, content]));

test("a folder skill imports Markdown, JSON and its own modules, under any name of the SDK", async (context) => {
  for (const sdk of ["hone/sdk", "@harro/skill-sdk", "@officeos/skill-sdk", "@eaos/skill-sdk"]) {
    const box = new ActionSandbox(context).write(below("skill-oracle", folderSkill(sdk)));
    for (const operand of ["skill-oracle", "skill-oracle/skill.ts", "oracle"]) {
      assert.equal((await box.call([operand, "ask"])).json, 42);
    }
    assert.equal(box.hone(["prompt"], { status: 0 }).stdout, "# Oracle\n\nAsk it.\n");
  }
});

test("a published repository, whole only in its src/, is one skill", async (context) => {
  const { "core/answer.ts": _, ...top } = folderSkill("hone/sdk");
  const box = new ActionSandbox(context).write({
    ...below("repo", top),
    ...below("repo/src", folderSkill("hone/sdk")),
  });
  assert.equal((await box.call(["repo", "ask"])).json, 42);
  assert.equal(box.hone(["prompt", "--json"]).json.skills.length, 1);
});

test("prompt describes a skill that has no doc", (context) => {
  const box = new ActionSandbox(context)
    .skill("a", { go: "() => 1" })
    .skill("b", { go: "() => 1" }, { fields: `doc: "# B",` });
  assert.equal(
    box.hone(["prompt", "a", "b.ts"]).stdout,
    "# a\n\nA skill for tests.\n\n- `a go`: Does go.\n\n# B\n",
  );
});

test("bytecode is cached, and any edit or damage is noticed", async (context) => {
  const box = new ActionSandbox(context).write(below("oracle", folderSkill("hone/sdk")));
  const cache = `${box.home}/.cache/hone/builds-2`;
  const ask = () => box.hone(["call", "oracle", "ask"], { status: 0 }).json;
  // A file that was written within the same tick of the clock is not trusted yet.
  await eventually(() => ask() === 42 && box.exists(cache), "the cache");
  const record = `${cache}/${box.list(cache)[0]}`;
  const written = fs.statSync(record).mtimeMs;
  await sleep(20);
  assert.equal(ask(), 42);
  assert.equal(fs.statSync(record).mtimeMs, written);

  fs.truncateSync(record, 500);
  assert.equal(ask(), 42);
  box.write({ "oracle/core/answer.ts": "export const answer: number = await Promise.resolve(43);" });
  assert.equal(ask(), 43);
});

test("a skill that cannot be loaded says why", (context) => {
  const go = { go: "() => 1" };
  const cases = [
    [actionSkill("s", go, { above: "const broken = ;" }), /s\.ts:2:16.*Unexpected ";"/],
    [
      actionSkill("s", go, { above: 'import fs from "node:fs"; fs.x();' }),
      /cannot import `node:fs`.*sandbox.*ctx\.fetch/,
    ],
    [actionSkill("s", go, { above: 'import { join } from "path"; join();' }), /cannot import `path`/],
    [actionSkill("s", go, { above: 'require("child_process");' }), /cannot import `child_process`/],
    [actionSkill("s", go, { above: 'import * as z4 from "zod/v4"; z4.any();' }), /skills use Zod 3/],
    [actionSkill("s", go, { above: 'import "../outside.ts";' }), /outside the skill/],
    [actionSkill("s", go, { above: 'import "./.agent.json";' }), /\.agent\.json is hidden/],
    [
      actionSkill("s", go, { above: 'import "./.config/cli/login" with { type: "text" };' }),
      /login is hidden/,
    ],
    [actionSkill("s", go, { above: 'throw new Error("not today");' }), /cannot load s\.ts: not today/],
    [actionSkill("s", go, { above: "for (;;);" }), /computed for more than 1 second/],
    [actionSkill("s", go, { above: 'await fetch("http://127.0.0.1:1");' }), /makes a request as it loads/],
    [actionSkill("My Skill", go), /`My Skill` cannot be the name of a skill/],
    [actionSkill("s", {}), /from 1 to 1,000 actions/],
    [
      actionSkill("s", { '"a b"': { execute: "() => 1", description: '""' } }),
      /`a b` cannot be the name of an action/,
    ],
    [actionSkill("s", { go: { execute: "1" } }), /`go` has no `execute` function/],
    [
      actionSkill("s", { go: echo("{ a: z.string() }") }),
      /`params` of the action `go` must be a Zod 3 schema/,
    ],
    [actionSkill("s", { go: echo("z.string()") }), /must be an object/],
    [actionSkill("s", { go: { execute: "() => 1", effect: '"delete"' } }), /`effect` of the action `go`/],
    [actionSkill("s", go, { fields: 'hosts: ["https://example.com/"],' }), /in `hosts` is not a host/],
    [actionSkill("s", go, { fields: 'hosts: ["{nobody}.example.com"],' }), /with the key of a credential/],
    [
      actionSkill("s", go).replace("export default", "export const s ="),
      /must end in `export default defineSkill/,
    ],
  ];
  const box = new ActionSandbox(context).write({
    "../outside.ts": "console.log(1);",
    ".agent.json": "{}",
    ".config/cli/login": "made-up",
  });
  for (const [source, cause] of cases) {
    box.write({ "s.ts": source });
    assert.match(
      box.hone(["call", "s.ts", "go"], { status: 2, env: { HONE_COMPUTE_SECONDS: "1" } }).stderr,
      cause,
    );
  }
  assert.match(
    box.hone(["call", "nothing", "go"], { status: 2 }).stderr,
    /no skill or folder named `nothing`/,
  );
});

test("a skill that lies in a hidden folder imports its own files", async (context) => {
  const box = new ActionSandbox(context).write({
    ".agents/skills/s/data.json": "[7]",
    ".agents/skills/s/skill.ts": actionSkill(
      "s",
      { go: "() => data" },
      { above: 'import data from "./data.json";' },
    ),
  });
  assert.deepEqual((await box.call([".agents/skills/s", "go"])).json, [7]);
});

test("an object that is thrown is shown as JSON", async (context) => {
  const box = new ActionSandbox(context).skill("s", { go: "() => { throw { status: 404 }; }" });
  assert.equal((await box.call(["s.ts", "go"])).failure.error, '{"status":404}');
});

test("a parameter called help does not hide the action's help", async (context) => {
  const box = new ActionSandbox(context).skill("s", { go: echo("z.object({ help: z.string() })") });
  assert.match((await box.call(["s.ts", "go", "--help"])).stdout, /Usage:/);
  assert.deepEqual((await box.call(["s.ts", "go", "--help", "me"])).json, { help: "me" });
});

test("add says to build an action skill first", (context) => {
  const box = new ActionSandbox(context).skill("lone", { go: "() => 1" });
  box.hone(["new", "fresh", "--template", "actions"], { status: 0 });
  for (const source of ["./lone.ts", "./fresh"])
    assert.match(box.hone(["add", source], { status: 2 }).stderr, /run `hone build`/);
});

test("a call needs no Node", async (context) => {
  const box = new ActionSandbox(context).skill("s", { go: "() => 1" });
  assert.equal((await box.runAside(program, ["call", "s", "go"], { env: { PATH: "" } })).json, 1);
});
