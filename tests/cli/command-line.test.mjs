import assert from "node:assert/strict";
import fs from "node:fs";
import { join } from "node:path";
import { describe, test } from "node:test";
import { printing, skill, workspace } from "../harness/authoring.mjs";
import { repository, Sandbox } from "../harness/sandbox.mjs";

const commands = ["init", "new", "lint", "audit", "build", "pack", "dev", "test", "completion"];
const escapeCode = "\x1b[";

describe("help", () => {
  test("the overview lists every command and the exit statuses", (t) => {
    const box = new Sandbox(t);
    const { stdout, stderr } = box.hone(["--help"], { status: 0 });
    for (const command of commands) assert.match(stdout, new RegExp(`^  ${command} +[A-Z]`, "m"));
    assert.match(stdout, /Exit status: 0 .* 1 .* 2 .* 130 /);
    assert.equal(stderr, "");
    for (const args of [["-h"], ["help"]]) assert.equal(box.hone(args, { status: 0 }).stdout, stdout);
  });

  test("each command has help with examples, and asking for it runs nothing", (t) => {
    const box = new Sandbox(t);
    for (const command of commands) {
      const { stdout } = box.hone([command, "--help"], { status: 0 });
      assert.match(
        stdout,
        new RegExp(`Usage: hone ${command}\\b.*Examples:\\n[^\\n]*hone ${command}\\b`, "s"),
      );
      assert.equal(box.hone(["help", command], { status: 0 }).stdout, stdout);
    }
    assert.deepEqual(box.list("."), []);
  });

  test("the reference is what docs/commands.md holds", (t) => {
    const { stdout } = new Sandbox(t).hone(["help", "--markdown"], { status: 0 });
    assert.equal(fs.readFileSync(join(repository, "docs/commands.md"), "utf8"), stdout, "run `make docs`");
  });

  test("a group of commands lists them, and suggests the nearest", (t) => {
    const box = new Sandbox(t);
    assert.match(box.hone(["eval", "--help"], { status: 0 }).stdout, /^ {2}eval run +[A-Z]/m);
    assert.match(box.hone(["eval"], { status: 2 }).stderr, /Usage: hone eval COMMAND/);
    assert.match(box.hone(["eval", "rnu"], { status: 2 }).stderr, /did you mean `eval run`/);
    assert.doesNotMatch(box.hone(["--help"], { status: 0 }).stdout, /resident|mock-mcp/);
  });

  test("no command is a usage error, with the overview on stderr", (t) => {
    const { stdout, stderr } = new Sandbox(t).hone([], { status: 2 });
    assert.equal(stdout, "");
    assert.match(stderr, /Usage: hone COMMAND/);
  });

  test("the version comes as text or JSON", (t) => {
    const box = new Sandbox(t);
    const { version } = box.hone(["--version", "--json"], { status: 0 }).json;
    assert.match(version, /^\d+\.\d+\.\d+/);
    assert.equal(box.hone(["-V"], { status: 0 }).stdout, `hone ${version}\n`);
  });
});

describe("a mistake exits with 2, says what was meant, and writes nothing", () => {
  const mistakes = [
    [["biuld"], /unknown command `biuld`\nhint: did you mean `build`/],
    [["help", "biuld"], /did you mean `build`/],
    [["build", "--minfy"], /unknown flag `--minfy`\nhint: did you mean `--minify`/],
    [["build", "--ot=x"], /did you mean `--out`/],
    [["build", "-z"], /unknown flag `-z`\nhint: see `hone build --help`/],
    [["build", "--watch"], /unknown flag `--watch`/],
    [["build", "--minify=no"], /minify/],
    [["build", "--out"], /`--out` needs a value/],
    [["build", "--out", ""], /`--out` needs a value/],
    [["build", "--out="], /`--out` needs a value/],
    [["build", "--out=", "tables"], /`--out` needs a value/],
    [["build", "--out", "--minify"], /`--out` needs a value/],
    [["build", "tabels"], /named `tabels`\nhint: did you mean `tables`/],
    [["build", "tables", "./nowhere"], /`.\/nowhere` does not exist/],
    [["build", "--cwd", "nowhere"], /nowhere.*No such file/i],
    [["build", "--color", "sometimes"], /auto, always or never/],
    [["pack", "--target", "opneai"], /did you mean `openai`/],
    [["pack", "--format", "tar"], /zip or skill/],
    [["new"], /needs a NAME/],
    [["new", "one", "two"], /unexpected argument `two`/],
    [["completion", "bsah"], /did you mean `bash`/],
  ];
  for (const [args, message] of mistakes) {
    test(`hone ${args.map((word) => word || '""').join(" ")}`, (t) => {
      const box = workspace(t, skill("tables"));
      const { stdout, stderr } = box.hone(args, { status: 2 });
      assert.match(stderr, message);
      assert.equal(stdout, "");
      assert.deepEqual(box.list("."), ["hone.yaml", "skills/tables/SKILL.md"]);
    });
  }
});

describe("--json", () => {
  for (const args of [
    [],
    ["biuld"],
    ["build", "--nope"],
    ["build"],
    ["pack"],
    ["dev"],
    ["test"],
    ["new", "A"],
  ]) {
    test(`an error of \`${["hone", ...args].join(" ")}\` is one document`, (t) => {
      const { json } = new Sandbox(t).hone([...args, "--json"], { status: 2 });
      assert.deepEqual(Object.keys(json), ["ok", "code", "error", "hint"]);
      assert.equal(json.ok, false);
      assert.match(json.code, /^[A-Z_]+$/);
      assert.ok(json.error && json.hint);
    });
  }

  test("global flags may come before the command", (t) => {
    const box = workspace(t, skill("tables"));
    const { json } = box.hone(["--json", "--cwd", box.root, "build"], { cwd: box.home, status: 0 });
    assert.deepEqual(json.skills[0].outputs, ["dist/tables", "dist/tables.zip"]);
  });

  test("it is never coloured", (t) => {
    const box = workspace(t, skill("tables", { "src/main.ts": "let = ;" }));
    assert.equal(box.hone(["build", "--json", "--color", "always"], { status: 1 }).json.ok, false);
  });
});

describe("colour", () => {
  const onTerminal = (box, command, env) =>
    box.run("script", ["-qec", command, "/dev/null"], { env: { TERM: "xterm", ...env }, status: 0 }).stdout;

  test("a terminal gets it, unless NO_COLOR, TERM or the flag says otherwise", (t) => {
    const box = workspace(t, skill("tables"));
    assert.ok(onTerminal(box, "hone build").includes(escapeCode));
    assert.ok(!onTerminal(box, "hone build", { NO_COLOR: "1" }).includes(escapeCode));
    assert.ok(!onTerminal(box, "hone build", { TERM: "dumb" }).includes(escapeCode));
    assert.ok(!onTerminal(box, "hone build --color never").includes(escapeCode));
  });

  test("a pipe gets it only on request", (t) => {
    const box = workspace(t, skill("tables"));
    assert.ok(!box.hone(["build"]).output.includes(escapeCode));
    assert.ok(box.hone(["build", "--color=always"]).stdout.includes(escapeCode));
    assert.ok(box.hone(["build"], { env: { FORCE_COLOR: "1" } }).stdout.includes(escapeCode));
  });

  test("control characters in the input do not reach the terminal", (t) => {
    const { stderr } = new Sandbox(t).hone(["build", `${escapeCode}2Jx`], { status: 2 });
    assert.match(stderr, /2Jx/);
    assert.ok(!stderr.includes(escapeCode));
  });
});

describe("streams", () => {
  test("results go to stdout and findings to stderr", (t) => {
    const box = workspace(t, { ...skill("bad", { "src/main.ts": "let x = ;" }), ...skill("good") });
    const { stdout, stderr } = box.hone(["build"], { status: 1 });
    assert.equal(stdout, "✖ bad was not built\n✔ good built: dist/good, dist/good.zip\n");
    assert.match(stderr, /^skills\/bad\/src\/main.ts:1:9: error/);
  });

  test("output that cannot be written is an error", (t) => {
    const { stderr } = new Sandbox(t).run("sh", ["-c", "hone --help >/dev/full"], { status: 2 });
    assert.match(stderr, /could not be written/);
  });
});

describe("finding the workspace", () => {
  test("commands work from any subfolder", (t) => {
    const box = workspace(t, { ...skill("one", { "src/main.ts": printing("1") }), ...skill("two") });
    for (const command of ["lint", "build", "pack", "test"]) {
      box.hone([command], { cwd: "skills/one/src", status: 0 });
      box.hone([command, "two"], { cwd: "skills/one/src", status: 0 });
    }
    assert.ok(box.exists("dist/one.zip") && box.exists("dist/two.zip"));
  });

  test("a skill is a name, a folder, a file of it, or a folder of skills", (t) => {
    const box = workspace(t, { ...skill("one"), ...skill("two") });
    const built = (...operands) =>
      box.hone(["build", "--json", ...operands], { status: 0 }).json.skills.map(({ name }) => name);
    for (const operand of ["one", "skills/one/", "skills/one/SKILL.md", box.path("skills/one")]) {
      assert.deepEqual(built(operand), ["one"]);
    }
    for (const operand of [".", "skills"]) assert.deepEqual(built(operand), ["one", "two"]);
    assert.deepEqual(built("one", "skills/one", "skills"), ["one", "two"]);
  });

  const badSettings = [
    ["broken YAML", "version: 1\nbuild: [\n", /hone.yaml:\d+:\d+: error/],
    ["a misspelt key", "version: 1\nbiuld: {}\n", /hone.yaml:2:1: .*did you mean `build`/s],
    ["a later version", "version: 99\n", /hone.yaml:1:10: .*upgrade hone/s],
    ["a folder outside", "skills: ../elsewhere\n", /hone.yaml:1:9: .*outside the workspace/],
  ];
  for (const [what, settings, message] of badSettings) {
    test(`settings with ${what} stop the command at their line`, (t) => {
      const box = workspace(t, { ...skill("one"), "hone.yaml": settings });
      assert.match(box.hone(["build"], { status: 2 }).stderr, message);
    });
  }
});

describe("completion", () => {
  /** What bash offers for `line`, through the function that the script registers. */
  function offers(box, line) {
    const script = `source <(hone completion bash)
      registered=($(complete -p hone))
      COMP_WORDS=("$@") COMP_CWORD=$(($# - 1))
      "\${registered[-2]}"
      echo "\${COMPREPLY[*]}"`;
    return box.run("bash", ["-c", script, "bash", ...line.split(" ")], { status: 0 }).output.trim();
  }

  test("bash completes commands, flags, their values and skills", (t) => {
    const box = workspace(t, { ...skill("tables"), ...skill("tabs"), ...skill("charts") });
    assert.equal(offers(box, "hone bu"), "build");
    assert.equal(offers(box, "hone help pa"), "pack");
    assert.equal(offers(box, "hone build --no-"), "--no-lint --no-pack");
    assert.equal(offers(box, "hone pack --target cl"), "claude-ai claude-api");
    assert.equal(offers(box, "hone --color never dev tab"), "tables tabs");
    assert.equal(offers(box, "hone completion "), "bash zsh fish");
  });

  test("bash completes a value after an equals sign, which it splits off", (t) => {
    assert.equal(offers(workspace(t, skill("charts")), "hone pack --target = c"), "claude-ai claude-api");
  });

  test("paths, and a workspace that cannot be read, are left to the shell", (t) => {
    const box = workspace(t, skill("tables"));
    assert.equal(offers(box, "hone build --out "), "");
    assert.equal(offers(box.write({ "hone.yaml": "[" }), "hone build "), "");
  });

  test("zsh and fish have scripts", (t) => {
    const box = new Sandbox(t);
    assert.match(box.hone(["completion", "zsh"], { status: 0 }).stdout, /compdef/);
    assert.match(box.hone(["completion", "fish"], { status: 0 }).stdout, /complete .*hone/);
  });
});
