import assert from "node:assert/strict";
import { test } from "node:test";
import type { ArgsSchema } from "hone/runtime";
import { accepted, invoke, refused } from "./support.js";

const schema: ArgsSchema = {
  text: { type: "string" },
  mode: { type: "string", choices: ["fast", "slow"] },
  n: { type: "number" },
  dryRun: { type: "boolean" },
  v: { type: "boolean" },
  tag: { type: "list" },
  data: { type: "json" },
};

async function parsed(name: string, ...tokens: string[]): Promise<unknown> {
  return (await accepted(schema, `--${name}`, ...tokens)).args[name];
}

test("absent arguments have the empty value of their type", async () => {
  assert.deepEqual(await accepted(schema), {
    args: { text: "", mode: "", n: 0, dryRun: false, v: false, tag: [], data: undefined },
    raw: { _: ["go"] },
  });
});

test("raw tells an absent number from zero", async () => {
  assert.equal("n" in (await accepted(schema)).raw, false);
  assert.equal("n" in (await accepted(schema, "--n", "0")).raw, true);
});

test("a null default counts as none", async () => {
  assert.deepEqual((await accepted({ n: { type: "number", default: null } })).args, { n: 0 });
});

test("a default is used unvalidated, and does not satisfy required", async () => {
  const { args } = await accepted({ mode: { type: "string", choices: ["a"], default: "z" } });
  assert.deepEqual(args, { mode: "z" });
  const required: ArgsSchema = { id: { type: "string", required: true, default: "x" } };
  assert.equal(await refused(required), "Missing required argument: --id");
  assert.deepEqual((await accepted(required, "--id=")).args, { id: "" });
});

test("every spelling of an option is read", async () => {
  const { args, raw } = await accepted(
    schema,
    "--text=a=b",
    "-n",
    "0x10",
    "--no-dryRun",
    "-v",
    "-",
    "--",
    "-v",
  );
  assert.deepEqual(raw, { _: ["go", "-", "-v"], text: "a=b", n: "0x10", dryRun: false, v: true });
  assert.equal(args.n, 16);
  const cluster = await accepted({ a: { type: "boolean" }, b: { type: "boolean" } }, "-ab", "1");
  assert.deepEqual(cluster.raw, { _: ["go", "1"], a: true, b: true });
});

test("repeats fill a list, and the last string wins", async () => {
  assert.deepEqual(await parsed("tag", "a,b", "--tag", "c", "--tag=d"), ["a,b", "c", "d"]);
  assert.deepEqual(await parsed("tag"), []);
  assert.equal(await parsed("text", "first", "--text", "last"), "last");
});

test("bad values are refused with the option's name", async () => {
  const cases: [string[], string][] = [
    [["--text"], "Argument --text must be a string"],
    [["--mode", "warp"], 'Invalid value for --mode; expected one of: fast/slow, received "warp"'],
    [["--n", "Infinity"], "Argument --n must be a number, received: Infinity"],
    [["--n=1", "--n=2"], "Argument --n cannot be passed multiple times; provide a single number"],
    [["--v=yes"], "Argument --v must be a boolean (true/false/1/0), received: yes"],
    [["--data"], "Argument --data must be a JSON string, received: true"],
    [["--data=1", "--data=2"], "Argument --data must be a JSON string, received: 1,2"],
    [["--n=x", "--text"], "Argument --text must be a string"],
  ];
  for (const [tokens, message] of cases) assert.equal(await refused(schema, ...tokens), message);
  assert.match(await refused(schema, "--data", "{"), /^Argument --data is not valid JSON: ./);
});

test("a negative number is a value", async () => {
  assert.equal(await parsed("n", "-5"), -5);
  assert.equal(await parsed("n", "-1.5e3"), -1500);
  assert.equal(await parsed("data", "-5"), -5);
});

test("a bare, negated or empty number is refused", async () => {
  for (const tokens of [["--n"], ["--n", "--v"], ["--no-n"], ["--n="], ["--n", " "], ["--n", "''"]]) {
    assert.equal(await refused(schema, ...tokens), "Argument --n must be a number");
  }
});

test("text may start with a dash", async () => {
  for (const text of ["- bullet", "-", "-x", "-help me", "---", "--force is risky"]) {
    assert.equal(await parsed("text", text), text);
  }
});

test("an option is never taken as a value", async () => {
  for (const next of ["--v", "-v", "--no-v", "-n=1", "--", "--undeclared", "--undeclared=a b"]) {
    assert.equal(await refused(schema, "--text", next), "Argument --text must be a string");
  }
  assert.equal((await accepted(schema, "--text=--v")).args.text, "--v");
});

test("integers beyond 2^53 are refused, not rounded", async () => {
  for (const integer of ["9007199254740993", "-9007199254740993", "0x20000000000001", "9007199254740993.0"]) {
    assert.match(await refused(schema, "--n", integer), /beyond 2\^53/);
  }
  assert.equal(await parsed("n", "9007199254740992"), 2 ** 53);
  assert.equal(await parsed("n", "6.02e23"), 6.02e23);
});

test("integers beyond 2^53 are refused inside JSON, but not inside its strings", async () => {
  assert.match(await refused(schema, "--data", '{"ids":[1,9007199254740993]}'), /2\^53.*9007199254740993$/);
  const json = '["a\\"9007199254740993",0.12345678901234567890]';
  assert.deepEqual(await parsed("data", json), JSON.parse(json));
});

test("a boolean flag leaves the next word alone", async () => {
  assert.deepEqual((await accepted(schema, "--v", "file")).raw, { _: ["go", "file"], v: true });
});

test("a boolean flag takes true, false, 1 and 0", async () => {
  for (const [word, value] of Object.entries({ true: true, false: false, 1: true, 0: false })) {
    const { args, raw } = await accepted(schema, "--v", word);
    assert.deepEqual([args.v, raw], [value, { _: ["go"], v: word }]);
  }
});

test("a declared no-cache is set by --no-cache", async () => {
  assert.deepEqual(await accepted({ "no-cache": { type: "boolean" } }, "--no-cache"), {
    args: { "no-cache": true },
    raw: { _: ["go"], "no-cache": true },
  });
});

test("an unknown option is refused with the nearest name", async () => {
  assert.equal(await refused(schema, "--dry-run"), "Unknown option: --dry-run. Did you mean --dryRun?");
  assert.equal(
    await refused(schema, "--no-dry-run"),
    "Unknown option: --no-dry-run. Did you mean --no-dryRun?",
  );
  assert.equal(await refused(schema, "-text", "a"), "Unknown option: -text. Did you mean --text?");
  assert.equal(await refused(schema, "--password=private"), "Unknown option: --password");
  assert.equal(await refused(schema, "-x"), "Unknown option: -x");
});

test("a misspelt required option is reported as misspelt, not as missing", async () => {
  const error = await refused({ title: { type: "string", required: true } }, "--titel", "a");
  assert.equal(error, "Unknown option: --titel. Did you mean --title?");
});

test("allowUnknownOptions passes undeclared options to raw only", async () => {
  const argv = ["go", "--a", "1", "--a=2", "--no-b", "-cd", "--e"];
  const { received } = await invoke({}, argv, { allowUnknownOptions: true });
  assert.deepEqual(received, {
    args: {},
    raw: { _: ["go"], a: ["1", "2"], b: false, c: true, d: true, e: true },
  });
});

test("names of Object's own machinery are ordinary options", async () => {
  for (const name of ["__proto__", "constructor", "toString", "_"]) {
    assert.equal(await refused({}, `--${name}=x`), `Unknown option: --${name}`);
  }
  const argv = ["go", "--__proto__=a", "--__proto__=b", "--constructor=c", "--_"];
  const { received } = await invoke({}, argv, { allowUnknownOptions: true });
  assert.deepEqual(received?.raw, JSON.parse('{"_":["go"],"__proto__":["a","b"],"constructor":"c"}'));
  assert.deepEqual((await accepted({ constructor: { type: "number" as const } })).args, { constructor: 0 });
});

test("strings are trimmed but keep their quotes", async () => {
  assert.equal(await parsed("text", ' "a" and "b" '), '"a" and "b"');
  assert.deepEqual(await parsed("tag", "'a'"), ["'a'"]);
});

test("a JSON string stays a string", async () => {
  assert.equal(await parsed("data", '"hi"'), "hi");
  assert.equal(await parsed("data", '"123"'), "123");
});

test("spare quotes go when the value is not valid with them", async () => {
  assert.equal(await parsed("n", '" 5 "'), 5);
  assert.equal(await parsed("v", "'false'"), false);
  assert.equal(await parsed("mode", '"fast"'), "fast");
  assert.deepEqual(await parsed("data", `'{"a":1}'`), { a: 1 });
  const { args } = await accepted({ mark: { type: "string", choices: ['"a"', "a"] } }, '--mark="a"');
  assert.equal(args.mark, '"a"');
});
