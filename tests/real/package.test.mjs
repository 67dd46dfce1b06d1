// The archive of `make package`, as a user gets it.
import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { promisify } from "node:util";
import { repository, Sandbox, skillText } from "../harness/sandbox.mjs";

const release = fs.mkdtempSync(join(tmpdir(), "hone-release-"));
const installer = join(release, "install.sh");
const archiveName = () => fs.readdirSync(release).find((name) => name.endsWith(".tar.gz"));
before(() => execFileSync("scripts/package.sh", [release], { cwd: repository }));
after(() => fs.rmSync(release, { recursive: true }));

/** Pipes the script to a shell, which fetches the archive from loopback after `alter` has had it. */
async function installFromServer(context, box, alter = (bytes) => bytes) {
  const server = createServer(({ url }, response) =>
    response.end(alter(fs.readFileSync(join(release, url)))),
  );
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  const words = ["-c", 'sh -s "$1" < "$0"', installer, `http://127.0.0.1:${server.address().port}/`];
  return promisify(execFile)("sh", words, { env: box.env, cwd: box.root });
}

test("the checksum is the archive's", (context) => {
  new Sandbox(context).run("sha256sum", ["--check", `${archiveName()}.sha256`], { cwd: release, status: 0 });
});

test("install.sh installs under ~/.local, and again over that, with every licence", async (context) => {
  const box = new Sandbox(context);
  const { stdout } = await installFromServer(context, box);
  assert.match(stdout, /^Installed hone [\d.]+ as .*\/\.local\/bin\/hone\nAdd .* to your PATH/);
  box.write({ "../home/.local/lib/hone/left-by-an-older-one": "" });
  box.run(installer, [], { status: 0 });
  assert.deepEqual(fs.readdirSync(box.path("../home/.local/lib")), ["hone"]);
  assert.ok(!box.exists("../home/.local/lib/hone/left-by-an-older-one"));
  box.run(join(box.home, ".local/bin/hone"), ["--version"], { status: 0 });
  const texts = box.list("../home/.local/share/doc/hone/third-party").join("\n");
  for (const name of ["bubblewrap", "esbuild", "libcurl", "quickjs", "zod"])
    assert.match(texts, new RegExp(`^${name}/`, "m"));
});

test("an altered archive installs nothing", async (context) => {
  const box = new Sandbox(context);
  const altered = installFromServer(context, box, (bytes) => bytes.subarray(1));
  await assert.rejects(altered, /not the one that this script was made for/);
  assert.deepEqual(box.list("../home"), []);
});

test("another program called hone is left alone", (context) => {
  const box = new Sandbox(context).write({ "../home/.local/bin/hone": "mine" });
  assert.match(box.run(installer, [], { status: 1 }).stderr, /is another program/);
  assert.equal(box.read("../home/.local/bin/hone"), "mine");
});

test("it works in a root that has only the C library and a shell, for an ordinary user", (context) => {
  const box = new Sandbox(context);
  box.run(installer, [], { env: { PREFIX: box.path("root/opt") }, status: 0 });
  const libc = box.run("ldd", ["/bin/sh"], { status: 0 }).stdout.match(/(\/\S*)\/libc\.so\.6/)[1];
  const parts = ["c.so.6", "m.so.6", "dl.so.2", "rt.so.1", "pthread.so.0", "resolv.so.2"].map(
    (name) => `${libc}/lib${name}`,
  );
  for (const file of [...parts, "/lib64/ld-linux-x86-64.so.2", "/bin/sh"])
    fs.cpSync(fs.realpathSync(file), box.path(`root${file}`));
  box.write({
    "root/work/sum.ts": `import { defineSkill, z } from "hone/sdk";
      export default defineSkill({ name: "sum", description: "Adds", doc: "", credentials: {}, actions: { add:
        { description: "Adds", params: z.object({ to: z.number() }), execute: async ({ to }) => to + 1 } } });`,
    "root/work/tables/SKILL.md": skillText("tables"),
    "root/work/tables/evals/case.yaml": "input: { prompt: Count }\nexpect: { must_contain: [51] }",
    "root/work/tables/evals/eval.yaml": JSON.stringify({
      schema_version: "v1alpha1",
      environment: { type: "none" },
      engine: {
        name: "echo",
        custom: {
          transport: "local",
          response_format: "text",
          local: { command: "sh", args: ["-c", "echo 51"] },
        },
      },
      cases: { files: ["evals/case.yaml"] },
    }),
  });
  const script = `set -e
    hone init skills; cd skills; hone lint; hone pack; cd ..
    hone add ./skills/dist/starter.zip --agent codex; hone verify
    hone call sum.ts add --to 41
    hone eval run tables`;
  const mounts = [
    "--bind",
    box.path("root"),
    "/",
    ..."--bind /proc /proc --dev /dev --tmpfs /tmp".split(" "),
  ];
  const jail = [...mounts, ..."--unshare-user --unshare-net --uid 1000 --chdir /work".split(" ")];
  const env = { PATH: "/opt/bin:/bin", HOME: "/home/user" };
  const { stdout } = box.run(box.path("root/opt/lib/hone/bwrap"), [...jail, "/bin/sh", "-c", script], {
    env,
    status: 0,
  });
  assert.match(stdout, /^42$.*1 of 1 passed/ms);
});
