// Sources to install from: repositories, archives and loopback servers.
import assert from "node:assert/strict";
import { execFile, spawn } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import fs from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { eventually, program, Sandbox, skillText } from "./sandbox.mjs";

export const bothAgents = ["--agent", "universal", "claude-code"];

export const sha256 = (bytes) => createHash("sha256").update(bytes).digest("hex");

export const twoSkills = {
  "skills/alpha/SKILL.md": skillText("alpha"),
  "skills/alpha/references/guide.md": "one\n",
  "skills/beta/SKILL.md": skillText("beta"),
};

export class Repository {
  constructor(box, name, files) {
    this.box = box;
    this.folder = box.path("..", name);
    this.url = `file://${this.folder}`;
    fs.mkdirSync(this.folder, { recursive: true });
    this.git("init", "--quiet", "--initial-branch=main");
    this.first = this.commit(files);
  }

  git(...words) {
    const identity = ["-c", "user.name=test", "-c", "user.email=test@example.com"];
    return this.box.run("git", [...identity, ...words], { cwd: this.folder, status: 0 }).stdout.trim();
  }

  /** A content of null deletes the file. Returns the commit. */
  commit(files) {
    for (const [path, content] of Object.entries(files)) {
      if (content === null) fs.rmSync(`${this.folder}/${path}`, { recursive: true });
      else this.box.write({ [`${this.folder}/${path}`]: content });
    }
    this.git("add", "--all", "--force");
    this.git("commit", "--quiet", "--allow-empty", "--message=Change");
    return this.git("rev-parse", "HEAD");
  }

  vanish() {
    fs.renameSync(this.folder, `${this.folder}-gone`);
  }
}

export class Project extends Sandbox {
  constructor(context) {
    super(context);
    // Whatever a test names, nothing but loopback can be reached.
    Object.assign(this.env, { https_proxy: "http://127.0.0.1:1", no_proxy: "127.0.0.1" });
  }

  repository(files = twoSkills, name = "source") {
    return new Repository(this, name, files);
  }

  /** Makes git take a local repository for an address. */
  redirect(address, repository) {
    this.run("git", ["config", "--global", "--add", `url.${repository.url}.insteadOf`, address], {
      status: 0,
    });
  }

  add(source, ...words) {
    return this.hone(["add", source, "--yes", ...words], { status: 0 });
  }

  /** Asserts the exit status, and that the output matches. */
  refuses(words, pattern, status = 2) {
    const result = this.hone(words, { status });
    assert.match(result.output, pattern);
    return result;
  }

  /** For when this process has to serve it meanwhile. */
  async honeServed(words, { status = 0, env = {} } = {}) {
    const options = { cwd: this.root, env: { ...this.env, ...env } };
    const result = await new Promise((resolve) => {
      execFile(program, words, options, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, output: stdout + stderr }),
      );
    });
    assert.equal(result.status, status, result.output);
    return result;
  }

  /** Runs a shell command on a terminal of its own. */
  terminal(command) {
    const options = { cwd: this.root, env: { ...this.env, TERM: "xterm" }, timeout: 60_000 };
    const child = spawn("script", ["-qec", command, "/dev/null"], options);
    let screen = "";
    child.stdout.on("data", (bytes) => {
      screen += bytes;
    });
    return {
      exited: once(child, "exit").then(([status]) => status),
      async answer(question, keys) {
        await eventually(
          () => question.test(screen),
          () => `${question} in:\n${screen}`,
        );
        child.stdin.write(keys);
      },
    };
  }

  get lock() {
    return JSON.parse(this.read("skills-lock.json"));
  }

  editLock(edit) {
    const lock = this.lock;
    edit(lock);
    this.write({ "skills-lock.json": JSON.stringify(lock) });
  }

  get installed() {
    return this.exists(".agents/skills") ? fs.readdirSync(this.path(".agents/skills")).sort() : [];
  }

  remove(...paths) {
    for (const path of paths) fs.rmSync(this.path(path), { recursive: true, force: true });
  }

  /** Every file of the project and the home, with its bytes. */
  state() {
    const paths = [this.root, this.home].flatMap((top) => this.list(top).map((path) => `${top}/${path}`));
    const contentOf = (path) =>
      fs.lstatSync(path).isSymbolicLink() ? fs.readlinkSync(path) : fs.readFileSync(path, "latin1");
    return Object.fromEntries(paths.map((path) => [path, contentOf(path)]));
  }
}

/** A project with alpha and beta installed from a repository. */
export function installedProject(context) {
  const box = new Project(context);
  const source = box.repository();
  box.add(source.url, ...bothAgents);
  return { box, source };
}

export async function listen(context, server) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close().closeAllConnections());
  return `127.0.0.1:${server.address().port}`;
}

/** Serves `{ path: body }`, which may be changed later, and notes each request. */
export async function serveFiles(context, files) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const body = files[request.url.split("?")[0]];
    response.writeHead(body === undefined ? 404 : 200).end(body);
  });
  return { url: `http://${await listen(context, server)}`, requests };
}

function tarHeader({ path, size, type, link }) {
  const header = Buffer.alloc(512);
  const fields = { 0: path, 100: "0000644", 124: size.toString(8).padStart(11, "0"), 148: " ".repeat(8) };
  for (const [offset, text] of Object.entries({ ...fields, 156: type, 157: link, 257: "ustar\x0000" })) {
    header.write(text, Number(offset));
  }
  const checksum = header.reduce((sum, byte) => sum + byte);
  header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  return header;
}

/** A .tar.gz of `{ path: content }`, with paths that tar itself would refuse. `{ target }` makes a link. */
export function tarball(files) {
  const blocks = Object.entries(files).flatMap(([path, content]) => {
    const bytes = Buffer.from(content.target ? "" : content);
    const header = tarHeader({
      path,
      size: bytes.length,
      type: content.target ? "2" : "0",
      link: content.target ?? "",
    });
    return [header, bytes, Buffer.alloc(-bytes.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}
