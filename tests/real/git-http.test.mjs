// Real git over HTTP and real TLS, on loopback.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import { buffer } from "node:stream/consumers";
import { test } from "node:test";
import { listen, Project, twoSkills } from "../harness/installing.mjs";
import { skillText } from "../harness/sandbox.mjs";

const password = "hush-hush";

async function answerWithGit(box, request) {
  const [path, query = ""] = request.url.split("?");
  const env = {
    ...box.env,
    GIT_PROJECT_ROOT: box.path(".."),
    GIT_HTTP_EXPORT_ALL: "1",
    PATH_INFO: path,
    QUERY_STRING: query,
    REQUEST_METHOD: request.method,
    CONTENT_TYPE: request.headers["content-type"],
    HTTP_CONTENT_ENCODING: request.headers["content-encoding"],
    GIT_PROTOCOL: request.headers["git-protocol"],
  };
  const backend = spawn("git", ["http-backend"], { env, stdio: ["pipe", "pipe", "ignore"] });
  request.pipe(backend.stdin);
  const output = await buffer(backend.stdout);
  const end = output.indexOf("\r\n\r\n");
  const lines = output.subarray(0, end).toString().split("\r\n");
  return {
    headers: Object.fromEntries(lines.map((line) => line.split(": "))),
    body: output.subarray(end + 4),
  };
}

async function serveGit(context, box, { isPrivate = false } = {}) {
  const served = { bytes: 0 };
  const server = http.createServer(async (request, response) => {
    if (isPrivate && request.headers.authorization !== `Basic ${btoa(`me:${password}`)}`) {
      return response.writeHead(401, { "WWW-Authenticate": "Basic" }).end();
    }
    const { headers, body } = await answerWithGit(box, request);
    served.bytes += body.length;
    response.writeHead(Number.parseInt(headers.Status ?? "200", 10), headers).end(body);
  });
  served.url = `http://${await listen(context, server)}/source/.git`;
  return served;
}

test("an update fetches only what is new, and a repeat install nothing", async (context) => {
  const box = new Project(context);
  const source = box.repository({ ...twoSkills, "large.bin": randomBytes(500_000) });
  const served = await serveGit(context, box);
  await box.honeServed(["add", served.url, "-y"]);
  assert.ok(served.bytes > 500_000);
  source.commit({ "skills/alpha/new.md": "new" });
  served.bytes = 0;
  await box.honeServed(["outdated"], { status: 1 });
  await box.honeServed(["update"]);
  assert.ok(served.bytes < 20_000, `${served.bytes} bytes`);
  served.bytes = 0;
  box.remove(".agents");
  await box.honeServed(["install"]);
  assert.equal(served.bytes, 0);
  assert.equal(box.read(".agents/skills/alpha/new.md"), "new");
});

test("a pinned commit is restored from a server that gives out only branches", async (context) => {
  const box = new Project(context);
  const source = box.repository();
  box.run("git", ["config", "--global", "protocol.version", "0"], { status: 0 });
  await box.honeServed(["add", (await serveGit(context, box)).url, "-y"]);
  source.commit({ "skills/alpha/new.md": "new" });
  box.remove(".agents", `${box.home}/.cache`);
  await box.honeServed(["install", "--frozen"]);
  box.hone(["verify"], { status: 0 });
});

test("a private repository takes a token in the address, which is kept nowhere, or the user's helper", async (context) => {
  const box = new Project(context);
  box.repository();
  const { url } = await serveGit(context, box, { isPrivate: true });
  const withToken = url.replace("//", `//me:${password}@`);
  box.run("git", ["config", "--global", "credential.helper", "store"], { status: 0 });
  assert.match((await box.honeServed(["add", url, "-y"], { status: 2 })).output, /credential helper/);
  const { output } = await box.honeServed(["add", withToken, "-y"], {
    env: { GIT_TRACE: `${box.home}/arguments` },
  });
  assert.ok(!JSON.stringify([output, box.state()]).includes(password));
  box.write({ [`${box.home}/.git-credentials`]: `${new URL("/", withToken)}\n` });
  await box.honeServed(["outdated"]);
});

test("https checks the certificate", async (context) => {
  const box = new Project(context);
  const request =
    "req -x509 -newkey rsa:2048 -nodes -keyout ../key -out ../cert -subj /CN=test -addext subjectAltName=IP:127.0.0.1";
  box.run("openssl", request.split(" "), { status: 0 });
  const keys = { key: fs.readFileSync(box.path("../key")), cert: fs.readFileSync(box.path("../cert")) };
  const server = https.createServer(keys, (_, response) => response.end(skillText("one")));
  const words = ["add", `https://${await listen(context, server)}/SKILL.md`];
  assert.match((await box.honeServed(words, { status: 2 })).output, /SSL_CERT_FILE/);
  await box.honeServed(words, { env: { SSL_CERT_FILE: box.path("../cert") } });
});
