// `hone run` on one skill and a scripted model. Every provider's address is that model's.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomInt } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { Project } from "./installing.mjs";
import { eventually, program, skillText } from "./sandbox.mjs";
import { call, scriptedModel, together } from "./scripted-model.mjs";

export const providers = ["ollama", "openai", "anthropic"];

export const activate = (name = "tables") => call("activate_skill", { name });
export const shell = (command, more) => call("run_command", { command, ...more });

/** The words that start hone where it can make no user namespace. */
export const withoutNamespaces = [
  join(dirname(program), "bwrap"),
  ..."--dev-bind / / --unshare-user --disable-userns --die-with-parent".split(" "),
  program,
];

const tablesSkill = {
  "tables/SKILL.md": skillText("tables", { body: "Align every column.\n" }),
  "tables/references/guide.md": "Numbers go to the right.\n",
};

export class Runner extends Project {
  /** The words that start hone. */
  launcher = [program];

  constructor(context, model) {
    super(context);
    Object.assign(this, { context, model });
    fs.mkdirSync(this.path("../tmp"));
    Object.assign(this.env, model.env, { TMPDIR: this.path("../tmp") });
    this.write(tablesSkill);
  }

  /** Starts `hone WORDS`. `ended` resolves once it is over. With `input: null`, stdin stays open. */
  launch(words, { env = {}, input = "", launcher = this.launcher } = {}) {
    const options = { cwd: this.root, env: { ...this.env, ...env }, timeout: 60_000, killSignal: "SIGKILL" };
    const child = spawn(launcher[0], [...launcher.slice(1), ...words], options);
    this.context.after(() => child.kill("SIGKILL"));
    const run = {
      child,
      stdout: "",
      stderr: "",
      get json() {
        return JSON.parse(this.stdout);
      },
    };
    for (const name of ["stdout", "stderr"]) {
      child[name].setEncoding("utf8").on("data", (text) => {
        run[name] += text;
      });
    }
    child.stdin.on("error", () => {}); // It may end without reading.
    if (input !== null) child.stdin.end(input);
    run.ended = once(child, "close").then(([status]) => Object.assign(run, { status }));
    return run;
  }

  /** Runs `hone WORDS` to its end, and asserts its exit status. */
  async finish(words, { status = 0, ...options } = {}) {
    const run = await this.launch(words, options).ended;
    assert.equal(run.status, status, `hone ${words.join(" ")}\n${run.stdout}${run.stderr}`);
    return run;
  }

  /** Puts one request to the skill. */
  ask(flags = [], options = {}) {
    return this.finish(["run", options.source ?? "./tables", "-p", "Go", ...flags], options);
  }

  /** Asserts that the request fails, and why. */
  async fails(flags, pattern, options) {
    const run = await this.ask(flags, { ...options, status: 2 });
    assert.match(run.stderr, pattern);
    return run;
  }

  /** What the model is told of each of these calls. A string is a shell command. */
  async results(steps, flags = [], options = {}) {
    const calls = steps.map((step) => (typeof step === "string" ? shell(step) : step));
    this.model.script = [together(...calls), "Done."];
    await this.ask(["--inline", ...flags], options);
    return this.sent.toolResults;
  }

  /** The latest request. */
  get sent() {
    return this.model.requests.at(-1);
  }

  settings(text) {
    return this.write({ [`${this.home}/.config/hone/settings.yaml`]: text });
  }

  /** Writes a shell script that can be run. */
  script(path, text) {
    fs.chmodSync(this.write({ [path]: `#!/bin/sh\n${text}\n` }).path(path), 0o755);
    return this;
  }
}

export async function runner(context, script = ["Done."], options = {}) {
  return new Runner(context, await scriptedModel(context, script, options));
}

/** A `sleep` that can be told from every other process, by its length. */
export function sleeper() {
  const seconds = `100.${randomInt(1e12)}`;
  const isIt = (id) => {
    try {
      return fs.readFileSync(`/proc/${id}/cmdline`, "utf8") === `sleep\0${seconds}\0`;
    } catch {
      return false;
    }
  };
  const count = () => fs.readdirSync("/proc").filter(isIt).length;
  return {
    command: `sleep ${seconds}`,
    numbers: (wanted) => eventually(() => count() === wanted, `${wanted} of sleep ${seconds}`),
  };
}
