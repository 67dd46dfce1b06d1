import assert from "node:assert/strict";
import fs from "node:fs";
import { describe, test } from "node:test";
import {
  assertZipMatches,
  below,
  contents,
  exporting,
  isExecutable,
  namesIn,
  printing,
  readZip,
  relaying,
  remove,
  runBuilt,
  skill,
  workspace,
} from "../harness/authoring.mjs";
import { Sandbox, skillText } from "../harness/sandbox.mjs";

const filled = (paths) => Object.fromEntries(paths.map((path) => [path, `${path}\n`]));

describe("what ships", () => {
  test("a skill with no TypeScript builds, without Node", (t) => {
    const box = workspace(t, skill("notes", { "src/tool.py": "pass\n", "package.json": "{}\n" }));
    const { json } = box.hone(["build", "--json"], { env: { PATH: "/nowhere" }, status: 0 });
    const outputs = ["dist/notes", "dist/notes.zip"];
    assert.deepEqual(json, {
      ok: true,
      skills: [
        { name: "notes", source: "skills/notes", status: "built", outputs, backups: [], findings: [] },
      ],
    });
    assert.deepEqual(contents(box, "dist/notes"), contents(box, "skills/notes"));
    assertZipMatches(box, "dist/notes");
  });

  test("hand-written scripts, licences and agents ship beside the bundle, with their modes", (t) => {
    const own = {
      ...filled(["LICENSE.txt", "scripts/run.sh", "templates/a.html", ".env.example"]),
      "agents/openai.yaml": "interface:\n  display_name: Tool\n",
      "assets/empty": "",
      "assets/bytes.bin": Buffer.from([0, 255, 13, 10, 128]),
    };
    const box = workspace(t, skill("tool", { ...own, "src/main.ts": printing("hi") }));
    fs.chmodSync(box.path("skills/tool/scripts/run.sh"), 0o700);
    box.hone(["build"], { status: 0 });
    assert.deepEqual(box.list("dist/tool"), [...Object.keys(own), "SKILL.md", "scripts/main.mjs"].sort());
    assert.deepEqual(fs.readFileSync(box.path("dist/tool/assets/bytes.bin")), own["assets/bytes.bin"]);
    assert.ok(isExecutable(box, "dist/tool/scripts/run.sh"));
    assertZipMatches(box, "dist/tool");
    for (const { name, mode } of readZip(box, "dist/tool.zip")) {
      assert.equal(mode, name.endsWith(".sh") ? 0o100755 : 0o100644, name);
    }
  });

  test("credentials, dependencies, evals, sources and litter never do", (t) => {
    const unwanted = filled([
      ...[
        ".env",
        ".env.local",
        "assets/.env",
        "assets/prod.env",
        ".npmrc",
        "assets/server.pem",
        "assets/api.KEY",
      ],
      ...["id_ed25519", ".ssh/config", "node_modules/a/index.js", "assets/node_modules/b/index.js"],
      ...["evals/cases.yaml", "src/main.test.ts", "dist/old.txt", "debug.log", ".git/HEAD", ".gitignore"],
      ...[".DS_Store", "assets/.DS_Store", "assets/._logo", "assets/Thumbs.db", ".vscode/settings.json"],
      ...["SKILL.md~", ".SKILL.md.swp", "#SKILL.md#", "SKILL.md.orig", "scripts/__pycache__/a.pyc"],
    ]);
    const sources = { "src/main.ts": relaying("../lib/a.js"), "lib/a.ts": exporting("a") };
    const box = workspace(
      t,
      skill("tool", { ...unwanted, ...sources, "package.json": "{}", "tsconfig.json": "{}" }),
    );
    assert.match(box.hone(["build", "--no-lint"], { status: 0 }).stderr, /assets\/\.env.*left out/);
    assert.deepEqual(box.list("dist/tool"), ["SKILL.md", "scripts/main.mjs"]);
    assertZipMatches(box, "dist/tool");
  });

  test("a second SKILL.md is left out, with a warning", (t) => {
    const box = workspace(t, skill("tool", { "assets/SKILL.md": skillText("inner") }));
    assert.match(box.hone(["build", "--no-lint"], { status: 0 }).stderr, /assets\/SKILL.md.*left out/);
    assert.deepEqual(box.list("dist/tool"), ["SKILL.md"]);
  });

  test("a file that the bundle imports still ships if the agent reads it too", (t) => {
    const box = workspace(
      t,
      skill("tool", {
        "SKILL.md": skillText("tool", { body: "See [the schema](data/schema.json).\n" }),
        "src/main.ts":
          'import a from "../assets/a.json";\nimport b from "../data/schema.json";\nconsole.log(a, b);',
        "assets/a.json": "1",
        "data/schema.json": "2",
      }),
    );
    box.hone(["build"], { status: 0 });
    assert.deepEqual(box.list("dist/tool"), [
      "SKILL.md",
      "assets/a.json",
      "data/schema.json",
      "scripts/main.mjs",
    ]);
  });

  for (const path of ["evals/notes.md", "assets/sample.bak", "assets/slides.key"]) {
    test(`a link from SKILL.md to ${path}, which does not ship, is reported`, (t) => {
      const text = skillText("tool", { body: `See [this](${path}).\n` });
      const { json } = workspace(t, skill("tool", { "SKILL.md": text, [path]: "x" })).hone([
        "build",
        "--json",
      ]);
      assert.ok(
        json.skills[0].findings.some(({ level }) => level !== "info"),
        JSON.stringify(json),
      );
    });
  }

  test("build.exclude leaves out more", (t) => {
    const box = workspace(t, {
      "hone.yaml": 'build:\n  exclude: ["*.psd", notes/, "*.md"]\n',
      ...skill("tool", filled(["assets/a.psd", "assets/a.png", "notes/deep/b.txt", "notes.txt"])),
    });
    box.hone(["build"], { status: 0 });
    assert.deepEqual(box.list("dist/tool"), ["SKILL.md", "assets/a.png", "notes.txt"]);
  });

  for (const path of ["references/setup.md", "src/main.ts"]) {
    test(`a token in ${path} stops the build, even without lint, and is not printed`, (t) => {
      const token = ["ghp", "q7Lm2Xv9Rt4Kp8Zs1Wd6Hn3Bc5Fy0GjUaEoI"].join("_");
      const box = workspace(t, skill("tool", { [path]: printing(token) }));
      const { output } = box.hone(["build", "--no-lint"], { status: 1 });
      assert.ok(output.includes(`${path}:1:`), output);
      assert.ok(!output.includes(token));
      assert.ok(!box.exists("dist"));
    });
  }

  test("a hand-written scripts/main.mjs is never replaced by the bundle in silence", (t) => {
    const box = workspace(t, skill("tool", { "scripts/main.mjs": printing("mine") }));
    box.hone(["build"], { status: 0 });
    box.write({ "skills/tool/src/main.ts": printing("bundled") });
    assert.match(box.hone(["build"], { status: 1 }).stderr, /main.mjs.*in the way/);
    assert.equal(runBuilt(box, "dist/tool"), "mine");
  });
});

describe("links and special files", () => {
  test("links within the workspace ship as copies", (t) => {
    const box = workspace(t, { ...skill("tool"), LICENSE: "MIT\n", "docs/guide.md": "Guide\n" });
    box.link("skills/tool/LICENSE", "../../LICENSE").link("skills/tool/references", "../../docs");
    box.hone(["build"], { status: 0 });
    const { "SKILL.md": _, ...rest } = contents(box, "dist/tool");
    assert.deepEqual(rest, { LICENSE: "MIT\n", "references/guide.md": "Guide\n" });
  });

  const refused = [
    ["out of the workspace", "../../../home/private.txt", /leads outside/],
    ["nowhere", "missing.txt", /leads nowhere/],
    ["in a loop", ".", /in a loop/],
  ];
  for (const [where, target, message] of refused) {
    test(`a link that leads ${where} fails the build`, (t) => {
      const box = workspace(t, { ...skill("tool"), "../home/private.txt": "private" });
      box.link("skills/tool/extra", target);
      assert.match(box.hone(["build", "--no-lint"], { status: 1 }).stderr, message);
      assert.ok(!box.exists("dist"));
    });
  }

  test("a link does not bring credentials in under another name", (t) => {
    const box = workspace(t, { ...skill("tool"), ".env": "A=1\n" }).link(
      "skills/tool/notes.txt",
      "../../.env",
    );
    box.hone(["build", "--no-lint"], { status: 0 });
    assert.deepEqual(box.list("dist/tool"), ["SKILL.md"]);
  });

  test("a named pipe is left out rather than read", (t) => {
    const box = workspace(t, skill("tool"));
    box.run("mkfifo", ["skills/tool/pipe.md"], { status: 0 });
    assert.match(box.hone(["build"], { status: 0, timeout: 20_000 }).stderr, /pipe.md.*not a regular file/);
  });
});

describe("text and names", () => {
  test("CRLF is kept, and the byte order mark that hosts reject is dropped", (t) => {
    const text = skillText("tool").replaceAll("\n", "\r\n");
    const box = workspace(t, {
      "hone.yaml": "\uFEFFversion: 1\r\n",
      ...skill("tool", { "SKILL.md": `\uFEFF${text}`, "src/main.ts": '\uFEFFconsole.log("hi");\r\n' }),
    });
    box.hone(["build", "--no-lint"], { status: 0 });
    assert.equal(box.read("dist/tool/SKILL.md"), text);
    assert.equal(runBuilt(box, "dist/tool"), "hi");
  });

  test("a script saved with CRLF runs by its shebang", (t) => {
    const box = workspace(
      t,
      skill("tool", { "src/main.ts": '#!/usr/bin/env node\r\nconsole.log("hi");\r\n' }),
    );
    box.hone(["build"], { status: 0 });
    assert.equal(box.run(box.path("dist/tool/scripts/main.mjs"), [], { status: 0 }).stdout, "hi\n");
  });

  test("paths may have spaces, accents, Chinese and signs", (t) => {
    const root = "mes compétences 技能 #1 100%";
    const files = {
      "src/main.ts": relaying("./données 数据.js"),
      "src/données 数据.ts": exporting("é 中"),
      "assets/résumé 简历.txt": "x",
    };
    const box = new Sandbox(t).write(below(root, { "hone.yaml": "", ...skill("tool", files) }));
    box.hone(["build"], { cwd: root, status: 0 });
    assert.equal(runBuilt(box, `${root}/dist/tool`), "é 中");
    assert.ok(box.exists(`${root}/dist/tool/assets/résumé 简历.txt`));
    assertZipMatches(box, `${root}/dist/tool`);
  });

  test("a backslash in a file's name is refused", (t) => {
    const box = workspace(t, skill("tool", { "assets\\a.txt": "x" }));
    assert.match(box.hone(["build", "--no-lint"], { status: 1 }).stderr, /backslash/);
  });
});

describe("failure", () => {
  const breakages = [
    ["a syntax error", { "src/main.ts": "\nlet x = ;" }, /main.ts:2:9: error/],
    ["a missing import", { "src/main.ts": relaying("./gone.js") }, /main.ts:1:23: .*gone.js/],
    ["a lint error", { "SKILL.md": skillText("other") }, /name-matches-dir/],
    ["broken frontmatter", { "SKILL.md": "---\nname: [\n---\n" }, /SKILL.md:\d+:\d+: error/],
  ];
  for (const [what, files, message] of breakages) {
    test(`${what} leaves the last good output, and does not hold up other skills`, (t) => {
      const box = workspace(t, skill("first", { "src/main.ts": printing("good") }));
      box.hone(["build"], { status: 0 });
      const good = contents(box, "dist");
      box.write({
        ...below("skills/first", files),
        ...skill("second", { "src/main.ts": printing("second") }),
      });
      assert.match(box.hone(["build"], { status: 1 }).stderr, message);
      assert.equal(runBuilt(box, "dist/second"), "second");
      for (const path of ["dist/second", "dist/second.zip"]) remove(box, path);
      assert.deepEqual(contents(box, "dist"), good);
    });
  }

  test("--no-lint passes over rules, but never over a name that is a path", (t) => {
    const box = workspace(t, skill("tool", { "SKILL.md": skillText("other") }));
    box.hone(["build", "--no-lint"], { status: 0 });
    box
      .write({ "skills/tool/SKILL.md": skillText("../escaped") })
      .hone(["build", "--no-lint"], { status: 1 });
    assert.deepEqual(namesIn(box, "."), ["dist", "hone.yaml", "skills"]);
    assert.deepEqual(namesIn(box, "dist"), ["other", "other.zip"]);
  });

  test("two skills of one name do not overwrite each other", (t) => {
    const box = workspace(t, { ...skill("tool", {}, "skills/a"), ...skill("tool", {}, "skills/b") });
    assert.match(box.hone(["build", "--no-lint"], { status: 1 }).stderr, /also named `tool`/);
  });

  test("an error in shared code is shown once, and fails only the skills that use it", (t) => {
    const user = { "src/main.ts": relaying("@skills/shared") };
    const box = workspace(t, {
      ...skill("a", user),
      ...skill("b", { "src/main.ts": printing("b") }),
      ...skill("c", user),
      "shared/src/index.ts": "let x = ;",
    });
    const { stdout, stderr } = box.hone(["build"], { status: 1 });
    assert.match(stdout, /^✖ a .*\n✔ b .*\n✖ c /);
    assert.equal(stderr.match(/shared\/src\/index.ts:1:9/g).length, 1);
  });
});

describe("zips are the same bytes", () => {
  const files = {
    "hone.yaml": "",
    "shared/src/index.ts": `${exporting("shared")}export const name = "other";`,
    "node_modules/old/index.js": 'exports.name = require("node:path").sep;',
    ...skill("other", {
      "src/main.ts": 'import { name } from "@skills/shared";\nimport "hone/runtime";\nconsole.log(name);',
    }),
    ...skill("tool", {
      "src/main.ts": `import { writeResult } from "hone/runtime";\nimport { name } from "old";\nwriteResult(name);\n${relaying("@skills/shared")}`,
      ...filled(["assets/b.txt", "assets/B.txt", "assets/é.txt", "assets/a/z.txt"]),
    }),
  };

  for (const flags of ["", "--minify"]) {
    test(`in another folder, time, zone and umask, alone or with others ${flags}`.trim(), (t) => {
      const second = "deeper/än other";
      const reversed = Object.fromEntries(Object.entries(files).reverse());
      const box = new Sandbox(t).write({ ...below("first", files), ...below(second, reversed) });
      for (const path of box.list(second)) {
        fs.chmodSync(box.path(second, path), 0o600);
        fs.utimesSync(box.path(second, path), 1e9, 1e9);
      }
      box.run("sh", ["-c", `umask 022; hone build ${flags}`], {
        cwd: "first",
        env: { TZ: "UTC" },
        status: 0,
      });
      const env = { TZ: "XXX-14", LC_ALL: "tr_TR.UTF-8" };
      box.run("sh", ["-c", `umask 077; hone pack tool ${flags}`], {
        cwd: `${second}/shared`,
        env,
        status: 0,
      });
      assert.equal(contents(box, `${second}/dist`)["tool.zip"], contents(box, "first/dist")["tool.zip"]);
    });
  }
});
