// `hone mcp`, spoken to line by line, and suites that have holdouts.
import assert from "node:assert/strict";
import { createInterface } from "node:readline";
import { saying } from "./evaluating.mjs";
import { evaluated, withCases } from "./verdicts.mjs";

/** In each holdout's id, prompt and answer, so that one search shows whether anything of theirs got out. */
export const secret = "zanzibar";

export const holdoutPrompt = (number) =>
  `Holdout ${number} asks about the ${secret} ferry, number ${number * 7919} of its line`;

export const holdoutText = (number, fields = {}) =>
  JSON.stringify({
    holdout: true,
    id: `${secret}-${number}`,
    ...saying(holdoutPrompt(number), "right"),
    ...fields,
  });

/** As `evaluated`, with the cases a and b, and `count` holdouts in h1.yaml and so on. */
export async function withHoldouts(context, count, answer = () => true) {
  const project = await evaluated(context, [], (asked) => {
    const step = answer({ ...asked, holdout: Number(/^Holdout (\d+)/.exec(asked.id)?.[1]) });
    return typeof step === "boolean" && asked.id.includes(secret)
      ? `${step ? "right" : "wrong"}, on ${secret}`
      : step;
  });
  const numbers = Array.from({ length: count }, (_, index) => index + 1);
  withCases(project, ["a", "b", ...numbers.map((number) => `h${number}`)]);
  for (const number of numbers)
    project.write({ [`tables/evals/cases/h${number}.yaml`]: holdoutText(number) });
  return project;
}

export class ToolServer {
  #waiting = new Map();
  #nextId = 1;
  /** Messages that answer no request. */
  unpaired = [];

  constructor(project, flags = ["--allow-execution"]) {
    this.process = project.launch(["mcp", ...flags], { input: null });
    // Any line that is not JSON fails the test.
    createInterface({ input: this.process.child.stdout }).on("line", (line) => {
      const message = JSON.parse(line);
      assert.equal(message.jsonrpc, "2.0");
      (this.#waiting.get(message.id) ?? this.unpaired.push.bind(this.unpaired))(message);
    });
  }

  send(text) {
    this.process.child.stdin.write(text);
  }

  request(method, params) {
    const id = this.#nextId++;
    this.send(`${JSON.stringify({ jsonrpc: "2.0", id, method, params })}\n`);
    const gone = this.process.ended.then(({ stderr }) => assert.fail(`the server has ended: ${stderr}`));
    return Promise.race([new Promise((resolve) => this.#waiting.set(id, resolve)), gone]);
  }

  async #call(tool, given, isError) {
    const { result } = await this.request("tools/call", { name: `skilled_${tool}`, arguments: given });
    assert.equal(
      result.isError ?? false,
      isError,
      `${tool} ${JSON.stringify(given)}: ${result.content[0].text}`,
    );
    return result.content[0].text;
  }

  /** The document that a tool gives. */
  async call(tool, given = {}) {
    return JSON.parse(await this.#call(tool, given, false));
  }

  async refuses(tool, given, pattern) {
    assert.match(await this.#call(tool, given, true), pattern);
  }

  /** Starts a job on `tables`, and gives its status once it has ended. */
  finish(idempotencyKey, given = {}, tool = "start") {
    return this.call(tool, { path: "tables", idempotencyKey, waitSeconds: 50, ...given });
  }
}
