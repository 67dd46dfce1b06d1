// Gives the same calls to this SDK and to a built skill-kits, and expects the same answers.
// Run: SKILL_KITS=<folder of a built skill-kits> node --test tests/corpus/sdk-parity.test.mjs
// The intended differences, listed in docs/sdk.md, are kept out of the calls and tested in tests/sdk.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";

const ROUNDS = 3000;

function importOurs(entry) {
  const source = fileURLToPath(new URL(`../../sdk/${entry}/index.ts`, import.meta.url));
  const bundle = execFileSync("esbuild", [source, "--bundle", "--format=esm", "--platform=node"]);
  return import(`data:text/javascript;base64,${bundle.toString("base64")}`);
}

function importTheirs(entry) {
  const folder = process.env.SKILL_KITS;
  if (!folder) throw new Error("Set SKILL_KITS to the folder of a built skill-kits 1.1.1.");
  const file = resolve(folder, "dist", entry, "index.js");
  if (!existsSync(file)) throw new Error(`SKILL_KITS is not a built skill-kits: ${file} is missing.`);
  return import(pathToFileURL(file).href);
}

const theirs = { ...(await importTheirs("runtime")), ...(await importTheirs("testing")) };
const ours = { ...(await importOurs("runtime")), ...(await importOurs("testing")) };

/** A Lehmer generator: a failure repeats on every run. */
function createRandom(seed) {
  let state = seed;
  const below = (limit) => {
    state = (state * 48271) % 2147483647;
    return state % limit;
  };
  const pick = (items) => items[below(items.length)];
  const several = (limit, make) => Array.from({ length: below(limit) }, make);
  const shuffle = (items) => {
    const rest = [...items];
    return items.flatMap(() => rest.splice(below(rest.length), 1));
  };
  return { below, pick, several, shuffle };
}

const NAMES = ["a", "b", "id", "dryRun", "page-size", "a-very-long-option-name"];
const VALID = {
  string: ["word", " padded ", "", "a=b", "it's", "go", "other", "日本語", "two\nlines", "-dash", "true"],
  choice: ["red", " green ", "'red'", '" green "'],
  number: ["0", "42", "-5", "1.5", "1e3", "1e21", "0x10", " 7 ", "'8'", ".5", "+3", "9007199254740992"],
  boolean: ["true", "false", "1", "0", " true ", '"0"'],
  list: ["one", "a,b", "", " padded ", "-dash"],
  json: ["1", "-1", "null", "[]", '{"a":[1,"b"]}', `'{"a":1}'`, '"{"a":1}"', `'"text"'`],
};
const INVALID = {
  choice: ["blue", "", "'blue'"],
  number: ["ten", "1,5", "Infinity", "'ten'"],
  boolean: ["yes", "TRUE", ""],
  json: ["{", "", "word", "'{'"],
};

function randomSchema({ pick, several }) {
  const randomSpec = () => {
    const type = pick(["string", "string", "number", "boolean", "list", "json"]);
    return {
      type,
      required: pick([undefined, undefined, false, true]),
      desc: pick([undefined, "", "What it does"]),
      default: pick([undefined, undefined, undefined, null, 0, "", "fallback", ["item"]]),
      choices: type === "string" ? pick([undefined, ["red", "green"]]) : undefined,
    };
  };
  return Object.fromEntries(several(5, () => [pick(NAMES), randomSpec()]));
}

function randomSkill(random) {
  const description = random.pick([undefined, "", "Does things"]);
  const options = { name: "sample", description, commonArgs: randomSchema(random) };
  const commands = ["go", "other", "a-very-long-command-name", "go"]
    .slice(0, 1 + random.below(4))
    .map((name) => ({ name, description: random.pick(["", "Runs"]), args: randomSchema(random) }));
  return { options, commands, schema: { ...options.commonArgs, ...commands[0].args } };
}

const kindOf = (spec) => (spec.choices ? "choice" : spec.type);

/** Token groups for one option. A group never leaves a flag free to take the token after it. */
function validGroups({ below, pick }, name, spec) {
  const option = `${pick(["--", name.length === 1 ? "-" : "--"])}${name}`;
  const count = below(["string", "list"].includes(spec.type) ? 3 : 2) || Number(spec.required ?? 0);
  return Array.from({ length: count }, () => {
    const value = pick(VALID[kindOf(spec)]);
    if (spec.type === "boolean" && below(3) === 0) return [`--no-${name}`];
    return value.startsWith("-") || below(2) ? [`${option}=${value}`] : [option, value];
  });
}

function validCall(random, schema) {
  const groups = Object.entries(schema).flatMap(([name, spec]) => validGroups(random, name, spec));
  const flags = Object.keys(schema).filter((name) => ["boolean", "list"].includes(schema[name].type));
  return [
    ...random.shuffle([["go"], ...groups]).flat(),
    ...random.several(3, () => random.pick(["file", "-", " 'quoted' ", "other"])),
    ...flags.filter(() => random.below(4) === 0).map((name) => `--${name}`),
    ...random.pick([[], [], ["--", "--help", "-x"]]),
  ];
}

function faultyTokens({ pick }, name, spec) {
  const bad = (INVALID[kindOf(spec)] ?? []).map((value) => [`--${name}=${value}`]);
  const bare = spec.type === "number" ? [] : [[`--${name}`], [`--no-${name}`]];
  return pick([[], [`--${name}=1`, `--${name}=0`], ...bad, ...bare]);
}

async function callSkill(sdk, { options, commands }, argv) {
  let received;
  const router = sdk.createRouter(options);
  for (const [index, command] of commands.entries()) {
    const handler = (args, raw) => {
      received = { index, args, raw };
      sdk.writeResult(received);
    };
    router.command({ ...command, handler });
  }
  return { ...(await ours.captureOutput(() => router.run(argv))), received };
}

async function assertSame(action, label) {
  const answer = await action(ours);
  assert.deepEqual(answer, await action(theirs), label);
  return answer;
}

function assertSameCall(skill, argv) {
  return assertSame((sdk) => callSkill(sdk, skill, argv), JSON.stringify({ argv, schema: skill.schema }));
}

test("every export exists", () => {
  assert.deepEqual(Object.keys(ours).sort(), [...Object.keys(theirs), "runSkill"].sort());
});

test("valid calls give the same arguments, raw options and output", async () => {
  const random = createRandom(1);
  for (let round = 0; round < ROUNDS; round++) {
    const skill = randomSkill(random);
    assert.ok((await assertSameCall(skill, validCall(random, skill.schema))).received);
  }
});

test("allowUnknownOptions gives the same raw options", async () => {
  const random = createRandom(2);
  const tokens = [
    "--x",
    "--x=1",
    "--no-x",
    "--no-x=2",
    "-y",
    "-y=3",
    "-xyz",
    "-xy=4",
    "word",
    " 5 ",
    "-",
    "--",
  ];
  const options = { name: "sample", allowUnknownOptions: true };
  const skill = { options, commands: [{ name: "go", description: "" }] };
  for (let round = 0; round < ROUNDS; round++) {
    assert.ok(
      (await assertSameCall(skill, ["go", ...random.several(7, () => random.pick(tokens))])).received,
    );
  }
});

test("bad arguments give the same error line", async () => {
  const random = createRandom(3);
  let refusals = 0;
  for (let round = 0; round < ROUNDS; round++) {
    const skill = randomSkill(random);
    const groups = Object.entries(skill.schema).map(([name, spec]) => faultyTokens(random, name, spec));
    refusals += (await assertSameCall(skill, ["go", ...random.shuffle(groups).flat()])).exitCode;
  }
  assert.ok(refusals > ROUNDS / 2);
});

test("help is the same text, on stdout", async () => {
  const random = createRandom(4);
  for (let round = 0; round < ROUNDS; round++) {
    const skill = randomSkill(random);
    const argv = random.pick([[], ["--help"], ["go", "-h"], [random.pick(skill.commands).name, "--help"]]);
    const expected = await callSkill(theirs, skill, argv);
    assert.deepEqual(await callSkill(ours, skill, argv), {
      ...expected,
      stdout: expected.stderr,
      stderr: "",
    });
  }
});

test("results, progress and errors print the same lines", async () => {
  const bug = new TypeError("Broken");
  const actions = [
    (sdk) => sdk.writeResult({ text: "é\n", absent: undefined, date: new Date(0) }),
    (sdk) => sdk.notify("Working"),
    (sdk) => sdk.sleepWithHeartbeat(150, { intervalMs: 100 }),
    (sdk) => sdk.writeError("Plain", { code: "OWN", extra: { id: 1, error: "Replaced" } }),
    (sdk) => sdk.writeError(bug),
    (sdk) => sdk.handleCliError(bug),
    (sdk) => sdk.handleCliError({ not: "an error" }),
    (sdk) => sdk.handleCliError(new sdk.SkillError("OWN", "Failed", null)),
    (sdk) => sdk.handleCliError(new sdk.UserInputError("Failed", { at: new Date(0), list: [undefined] })),
    (sdk) => sdk.handleCliError(new sdk.AuthError("Failed")),
    (sdk) => sdk.handleCliError(new sdk.BusinessApiError(-14, "Failed", { hintMap: { "-14": "Retry" } })),
    (sdk) => sdk.handleCliError(new sdk.BusinessApiError("12", "Failed", { details: 0 })),
    (sdk) => sdk.handleCliError(new sdk.BusinessApiError(1, "Failed", { errorCode: "OWN" })),
    (sdk) => Promise.resolve("PARITY_UNSET").then(sdk.requireEnv).catch(sdk.handleCliError),
  ];
  for (const action of actions)
    await assertSame((sdk) => ours.captureOutput(() => action(sdk)), String(action));
});

test("an HttpError's line only adds keys", async () => {
  const print = (sdk) => ours.captureOutput(() => sdk.writeError(new sdk.HttpError(404, "/a", "Gone", [1])));
  const expected = (await print(theirs)).stderr.replace(/}\n$/, ',"status":404,"url":"/a"}\n');
  assert.equal((await print(ours)).stderr, expected);
});

test("the HTTP helpers and mockFetch make the same requests and responses", async () => {
  const { pick } = createRandom(5);
  for (let round = 0; round < ROUNDS / 10; round++) {
    const url = pick(["/a", "/a?", "/a?b=1"]);
    const method = pick(["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD"]);
    const options = {
      query: pick([undefined, {}, { a: "x y&é", b: 0, c: false, d: "", e: null }]),
      headers: pick([undefined, { Accept: "text/plain" }, { "Content-Type": "text/own" }]),
      body: pick([undefined, null, "", "text", 0, { a: 1 }, Buffer.from("a"), new URLSearchParams("a=1")]),
      redirect: pick([undefined, "manual"]),
    };
    const route = {
      match: pick(["/a", /a/, () => true]),
      status: pick([undefined, 201, 404]),
      text: pick([undefined, undefined, "", "[1]", "words"]),
      json: pick([undefined, null, { a: 1 }]),
      headers: pick([undefined, { "Content-Type": "text/own" }]),
    };
    await assertSame(async (sdk) => {
      const { calls, restore } = sdk.mockFetch([route]);
      const response = await sdk.httpRequest(method, url, options).finally(restore);
      const requests = calls.map((call) => ({
        url: call.url,
        ...call.init,
        signal: call.init.signal.aborted,
      }));
      return { ...response, headers: [...response.headers], requests };
    });
  }
});
