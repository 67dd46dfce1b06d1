// Stands in for an OpenSandbox server, whose real one needs Docker or Kubernetes. Each sandbox is a bubblewrap
// with this machine's /usr for an image. In it runs execd.mjs, or the real execd if EXECD is its path.
// tests/corpus/opensandbox.test.mjs checks both sides of what is said here against the OpenAPI specifications.
import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { once } from "node:events";
import { createServer, request as forward } from "node:http";
import { dirname, join } from "node:path";
import { buffer } from "node:stream/consumers";
import { listen } from "./installing.mjs";
import { program } from "./sandbox.mjs";

const key = "made-up-key-for-opensandbox";

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

function startExecd(port, token) {
  const daemon = process.env.EXECD
    ? [process.env.EXECD]
    : [process.execPath, join(import.meta.dirname, "execd.mjs")];
  const shown = ["/usr", "/bin", "/lib", "/lib64", "/etc", dirname(dirname(process.execPath)), daemon.at(-1)];
  const options = [
    "--unshare-user",
    "--unshare-pid",
    "--die-with-parent",
    "--proc",
    "/proc",
    "--dev",
    "/dev",
  ];
  const mounts = ["--dir", "/tmp", ...shown.flatMap((path) => ["--ro-bind-try", path, path])];
  return spawn(join(dirname(program), "bwrap"), [...options, ...mounts, ...daemon, "--port", port], {
    env: { PATH: "/usr/bin:/bin", EXECD_ACCESS_TOKEN: token },
    stdio: "ignore",
  });
}

const problem = (status, code, message) => [status, { code, message }];

class OpenSandboxServer {
  /** Those that have not been deleted and have not expired, by id. */
  sandboxes = new Map();
  /** Each is { service, method, path, query, headers, body, status, type, answer }. */
  exchanges = [];
  /** Statuses with which the next requests for a sandbox are refused. */
  refusals = [];

  get env() {
    return { OPENSANDBOX_BASE_URL: `http://${this.address}`, OPENSANDBOX_API_KEY: key };
  }

  /** The bodies of the requests for a sandbox. */
  get creations() {
    const isCreation = ({ method, path }) => method === "POST" && path === "/sandboxes";
    return this.exchanges.filter(isCreation).map(({ body }) => JSON.parse(body));
  }

  /** Removes what would have expired `seconds` from now. */
  passTime(seconds) {
    for (const [id, { shown }] of this.sandboxes) {
      if (!(new Date(shown.expiresAt) > Date.now() + seconds * 1000)) this.#remove(id);
    }
  }

  #remove(id) {
    this.sandboxes.get(id).execd.kill("SIGKILL");
    this.sandboxes.delete(id);
  }

  async #create({ image, entrypoint, timeout, metadata }) {
    if (this.refusals.length > 0) return problem(this.refusals.shift(), "REFUSED", "not now");
    const [id, token, port] = [randomUUID(), randomUUID(), await freePort()];
    const times = { createdAt: new Date(), expiresAt: new Date(Date.now() + timeout * 1000) };
    const shown = { id, status: { state: "Pending" }, entrypoint, metadata, ...times };
    const failure = image.uri === "absent" && { state: "Failed", message: "the image cannot be pulled" };
    const later = failure || { state: "Running" };
    this.sandboxes.set(id, { shown, later, token, port, execd: startExecd(port, token) });
    return [202, shown];
  }

  async #lifecycle({ method, path, query, headers, body }) {
    if (headers["open-sandbox-api-key"] !== key) return problem(401, "INVALID_API_KEY", "the key is wrong");
    const [, , id, action] = path.split("/");
    if (!id) return this.#create(JSON.parse(body));
    const sandbox = this.sandboxes.get(id);
    if (!sandbox) return problem(404, "NOT_FOUND", "no such sandbox");
    if (method === "DELETE") {
      this.#remove(id);
      return [204];
    }
    if (action === "endpoints") {
      const host = query.use_server_proxy === "true" ? this.address : this.ingress;
      return [200, { endpoint: `${host}/proxy/${id}`, headers: { "X-EXECD-ACCESS-TOKEN": sandbox.token } }];
    }
    if (action === "renew-expiration") {
      const expiresAt = new Date(JSON.parse(body).expiresAt);
      if (!(expiresAt > sandbox.shown.expiresAt))
        return problem(400, "INVALID_EXPIRATION", "it must be later");
      sandbox.shown.expiresAt = expiresAt;
      return [200, { expiresAt }];
    }
    return [200, { ...sandbox.shown, status: sandbox.later }];
  }

  #proxy(sandbox, url, exchange, response) {
    if (!sandbox) return response.writeHead(404).end();
    const { method, headers, body } = exchange;
    const relayed = forward({ host: "127.0.0.1", port: sandbox.port, path: url, method, headers });
    relayed.on("error", () => response.destroy());
    relayed.on("response", (answer) => {
      Object.assign(exchange, {
        status: answer.statusCode,
        type: answer.headers["content-type"],
        answer: "",
      });
      this.exchanges.push(exchange);
      if (!url.startsWith("/files/download")) answer.on("data", (bytes) => (exchange.answer += bytes));
      answer
        .on("error", () => response.destroy())
        .pipe(response.writeHead(answer.statusCode, answer.headers));
    });
    relayed.end(body);
  }

  async serve(incoming, response) {
    const [, id, url] = incoming.url.match(/^(?:\/proxy\/([^/]+)|\/v1)(.*)/) ?? [];
    if (url === undefined) return response.writeHead(404).end();
    const { pathname, searchParams } = new URL(url, "http://server");
    const { method, headers } = incoming;
    const body = await buffer(incoming).catch(() => undefined);
    if (!body) return;
    const exchange = { method, path: pathname, query: Object.fromEntries(searchParams), headers, body };
    if (id) return this.#proxy(this.sandboxes.get(id), url, { service: "execd", ...exchange }, response);
    const [status, value] = await this.#lifecycle(exchange);
    const [type, answer] = value ? ["application/json", JSON.stringify(value)] : [undefined, ""];
    this.exchanges.push({ service: "lifecycle", ...exchange, status, type, answer });
    response.writeHead(status, type && { "content-type": type }).end(answer);
  }
}

/** A server that lasts as long as a test. Its sandboxes are reached on a second port, or through it as a proxy. */
export async function serveOpenSandbox(context) {
  const server = new OpenSandboxServer();
  const open = () => listen(context, createServer({ noDelay: true }, server.serve.bind(server)));
  [server.address, server.ingress] = [await open(), await open()];
  context.after(() => server.passTime(Number.POSITIVE_INFINITY));
  return server;
}
