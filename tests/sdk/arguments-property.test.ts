import assert from "node:assert/strict";
import { test } from "node:test";
import type { ArgsSchema } from "hone/runtime";
import { createRandom, errorLine, invoke } from "./support.js";

const ROUNDS = 1000;
const schema: ArgsSchema = {
  text: { type: "string" },
  n: { type: "number" },
  v: { type: "boolean" },
  tag: { type: "list" },
  data: { type: "json" },
};

test("any values survive the command line, in any order and spelling", async () => {
  const { below, pick, several } = createRandom(1);
  const pieces = ["go", "a", " ", '"', "'", "=", "-", "\\", "\n", ",", "é", "日本", "true", "0"];
  const text = () =>
    several(6, () => pick(pieces))
      .join("")
      .trim();
  const spell = (name: string, value: string) =>
    below(2) || /^--(\S|$)/.test(value) ? [`--${name}=${value}`] : [`--${name}`, value];

  for (let round = 0; round < ROUNDS; round++) {
    const values = {
      text: text(),
      n: (below(20001) - 10000) / 8,
      v: below(2) === 1,
      tag: several(4, text),
      data: pick<unknown>([text(), -1 - below(9), null, { key: [text()] }]),
    };
    const groups = [
      ["go"],
      spell("text", values.text),
      spell("n", String(values.n)),
      pick([[values.v ? "-v" : "--no-v"], spell("v", String(values.v))]),
      values.tag.flatMap((item) => spell("tag", item)),
      spell("data", JSON.stringify(values.data)),
    ];
    const argv = Array.from({ length: groups.length }, () => groups.splice(below(groups.length), 1)).flat(2);
    assert.deepEqual((await invoke(schema, argv)).received?.args, values, JSON.stringify(argv));
  }
});

test("any command line gives typed arguments, help or an input error", async () => {
  const { pick, several } = createRandom(2);
  const options = [
    "--text",
    "--n",
    "-n",
    "--no-n",
    "-v",
    "--tag",
    "--data",
    "--",
    "-h",
    "--=",
    "--__proto__",
  ];
  const tokens = [...options, "", "-", "-5", "1", "1", "x", "'", "{", "go", "-vn", "--n=", "--v=1"];
  const outcomes = new Set<string>();

  for (let round = 0; round < ROUNDS; round++) {
    const argv = ["go", ...several(6, () => pick(tokens))];
    const output = await invoke(schema, argv);
    const label = JSON.stringify(argv);
    if (argv.slice(0, [...argv, "--"].indexOf("--")).includes("-h")) {
      assert.deepEqual([output.received, output.exitCode], [undefined, 0], label);
      assert.match(output.stdout, /Usage:/, label);
      outcomes.add("help");
    } else if (output.received) {
      const { text, n, v, tag } = output.received.args;
      assert.ok(typeof text === "string" && Number.isFinite(n) && typeof v === "boolean", label);
      assert.ok(Array.isArray(tag) && tag.every((item) => typeof item === "string"), label);
      outcomes.add("ran");
    } else {
      assert.equal(errorLine(output).code, "USER_INPUT_ERROR", label);
      outcomes.add("refused");
    }
  }
  assert.equal(outcomes.size, 3);
});
