// Runs the real program in a throwaway folder, with a home of its own.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

export const repository = resolve(import.meta.dirname, "../..");
export const program = process.env.HONE ?? join(repository, "build/hone");

/** A description that no rule objects to. */
export const goodDescription =
  "Converts tables between formats. Use when the user asks to convert a table. Not for drawing charts.";

/** The text of a SKILL.md. `fields` is further YAML, each line of it ending in a newline. */
export function skillText(
  name,
  { description = goodDescription, fields = "", body = "Do the task.\n" } = {},
) {
  return `---\nname: ${name}\ndescription: ${description}\n${fields}---\n\n${body}`;
}

/** Polls until `condition` is true, and fails with `what` if that takes too long. */
export async function eventually(condition, what) {
  const deadline = Date.now() + 20_000;
  while (!condition()) {
    assert.ok(Date.now() < deadline, `timed out waiting for ${typeof what === "function" ? what() : what}`);
    await sleep(5);
  }
}

export class Sandbox {
  #children = [];

  /** `context` is a test's; the folder and any process started in it go when that test ends. */
  constructor(context) {
    const top = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hone-test-")));
    this.root = join(top, "work");
    this.home = join(top, "home");
    fs.mkdirSync(this.root);
    fs.mkdirSync(this.home);
    this.env = { HOME: this.home, PATH: `${dirname(program)}:${process.env.PATH}` };
    context.after(async () => {
      await Promise.all(this.#children.map((child) => child.stop()));
      fs.rmSync(top, { recursive: true, force: true });
    });
  }

  path(...parts) {
    return resolve(this.root, ...parts);
  }

  /** Writes `{ path: content }`, making folders as needed. */
  write(files) {
    for (const [path, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(path)), { recursive: true });
      fs.writeFileSync(this.path(path), content);
    }
    return this;
  }

  link(path, target) {
    fs.mkdirSync(dirname(this.path(path)), { recursive: true });
    fs.symlinkSync(target, this.path(path));
    return this;
  }

  read(path) {
    return fs.readFileSync(this.path(path), "utf8");
  }

  exists(path) {
    return fs.existsSync(this.path(path));
  }

  /** The files and links below a folder, sorted. */
  list(path) {
    return fs
      .readdirSync(this.path(path), { recursive: true, withFileTypes: true })
      .filter((entry) => !entry.isDirectory())
      .map((entry) => join(entry.parentPath, entry.name).slice(this.path(path).length + 1))
      .sort();
  }

  /** Runs any program to its end. With `status`, asserts that it exits so. */
  run(command, args, { cwd = ".", env = {}, status, timeout = 120_000 } = {}) {
    const options = { cwd: this.path(cwd), env: { ...this.env, ...env }, timeout, maxBuffer: 2 ** 30 };
    const result = spawnSync(command, args, { ...options, encoding: "utf8", input: "" });
    assert.ifError(result.error);
    const output = result.stdout + result.stderr;
    if (status !== undefined) assert.equal(result.status, status, `${command} ${args.join(" ")}\n${output}`);
    return {
      status: result.status,
      stdout: result.stdout,
      stderr: result.stderr,
      output,
      get json() {
        return JSON.parse(result.stdout);
      },
    };
  }

  hone(args, options) {
    return this.run(program, args, options);
  }

  /** Starts hone and leaves it running. `stop` resolves to its exit status. */
  start(args, { cwd = ".", env = {} } = {}) {
    const child = spawn(program, args, { cwd: this.path(cwd), env: { ...this.env, ...env } });
    const exited = once(child, "exit").then(([status]) => status);
    const running = {
      output: "",
      exited,
      waitFor: (pattern) =>
        eventually(
          () => pattern.test(running.output),
          () => `${pattern} in:\n${running.output}`,
        ),
      stop(signal = "SIGINT") {
        child.kill(signal);
        return exited;
      },
    };
    for (const stream of [child.stdout, child.stderr]) {
      stream.setEncoding("utf8").on("data", (text) => {
        running.output += text;
      });
    }
    this.#children.push(running);
    return running;
  }
}
