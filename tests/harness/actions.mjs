// Action skills to run, and loopback servers for them to call.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import https from "node:https";
import { text } from "node:stream/consumers";
import { program, Sandbox } from "./sandbox.mjs";

/**
 * The source of a skill. `actions` maps a name to the text of its `execute`, or to `{ execute, params, ... }`,
 * each of them text. `fields` is further text of the definition, and `above` comes before it.
 */
export function actionSkill(name, actions, { fields = "", above = "" } = {}) {
  const members = Object.entries(actions).map(([action, given]) => {
    const parts = typeof given === "string" ? { execute: given } : given;
    const all = { description: `"Does ${action}."`, params: "z.object({}).catchall(z.string())", ...parts };
    return `${action}: { ${Object.entries(all).map(([key, code]) => `${key}: ${code}`)} },\n`;
  });
  return `import { defineSkill, z } from "hone/sdk";\n${above}
export default defineSkill({ name: "${name}", description: "A skill for tests.", ${fields}
actions: {\n${members.join("")}} });\n`;
}

/** An `execute` that fetches `--url`, and returns the body. */
export const fetchText = "async ({ url }, ctx) => (await ctx.fetch(url)).text()";

export class ActionSandbox extends Sandbox {
  /** Writes NAME.ts. */
  skill(name, actions, options) {
    return this.write({ [`${name}.ts`]: actionSkill(name, actions, options) });
  }

  /** As `run`, but the test's own servers keep answering meanwhile. `failure` is the last line of stderr. */
  async runAside(command, args, { env = {}, input = "" } = {}) {
    const child = spawn(command, args, { cwd: this.root, env: { ...this.env, ...env } });
    child.stdin.on("error", () => {}).end(input);
    const [stdout, stderr, [status]] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, "exit"),
    ]);
    const parse = (line) => {
      try {
        return JSON.parse(line);
      } catch {
        throw new Error(`${args.join(" ")} exited with ${status}:\n${stdout}${stderr}`);
      }
    };
    return {
      status,
      stdout,
      stderr,
      get json() {
        return parse(stdout);
      },
      get failure() {
        return parse(stderr.trimEnd().split("\n").at(-1));
      },
    };
  }

  call(args, options) {
    return this.runAside(program, ["call", ...args], options);
  }

  setSecret(skill, key, value, options) {
    return this.runAside(program, ["secret", "set", skill, key], { ...options, input: value });
  }

  allow(skill, host) {
    return this.hone(["allow", skill, host], { status: 0 });
  }
}

/**
 * A server that records each request, with its body, and answers with `respond(request, response)`. If that
 * returns a value, the value is sent: text as it is, and anything else as JSON.
 */
export async function upstream(context, respond = () => "ok", { address = "127.0.0.1", port = 0, tls } = {}) {
  const site = { requests: [], connections: 0 };
  const server = (tls ? https : http).createServer(tls ?? {}, async (request, response) => {
    const { method, url, headers } = request;
    const seen = { method, url, headers, body: Buffer.concat(await request.toArray().catch(() => [])) };
    site.requests.push(seen);
    const answer = await respond(seen, response);
    if (answer !== undefined && answer !== response) {
      response.end(typeof answer === "string" ? answer : JSON.stringify(answer));
    }
  });
  server.on("connection", () => site.connections++);
  await once(server.listen({ port, host: address, backlog: 4096 }), "listening");
  context.after(() => server.close().closeAllConnections());
  site.port = server.address().port;
  site.host = `${address}:${site.port}`;
  site.url = `${tls ? "https" : "http"}://${site.host}`;
  return site;
}

/** A self-signed certificate for these names, and the variables with which hone and Node trust it. */
export function certificateFor(box, names) {
  const extension = `subjectAltName=${names.map((name) => (/^[\d.]+$/.test(name) ? `IP:${name}` : `DNS:${name}`))}`;
  const [key, cert] = [box.path("../key.pem"), box.path("../cert.pem")];
  const request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 1 -subj /CN=test".split(
    " ",
  );
  box.run("openssl", [...request, "-addext", extension, "-keyout", key, "-out", cert], { status: 0 });
  return {
    tls: { key: box.read(key), cert: box.read(cert) },
    env: { SSL_CERT_FILE: cert, NODE_EXTRA_CA_CERTS: cert },
  };
}

/** The ids of the workers of every hone that runs in the box. */
export function workersOf(box) {
  const isWorker = (id) => {
    try {
      const isConfined = fs.readFileSync(`/proc/${id}/comm`, "utf8") === "hone-worker\n";
      return isConfined && fs.readlinkSync(`/proc/${id}/cwd`) === box.root;
    } catch {
      return false;
    }
  };
  return fs.readdirSync("/proc").map(Number).filter(isWorker);
}
