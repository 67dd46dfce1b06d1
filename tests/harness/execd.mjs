// Usage: node execd.mjs --port N
// Stands in for execd, OpenSandbox's daemon, inside a sandbox of opensandbox.mjs. It has the routes that hone
// uses, with the real one's habits.
import { spawn, spawnSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import { createServer } from "node:http";
import { dirname } from "node:path";
import { buffer } from "node:stream/consumers";

const commands = new Map();

const json = (value, status = 200) => Response.json(value, { status });

async function upload(request) {
  const form = await request.formData();
  const files = form.getAll("file");
  for (const [index, part] of form.getAll("metadata").entries()) {
    // A part with no file name has no `text`, and the real one refuses it too.
    const { path, mode } = JSON.parse(await part.text());
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.writeFileSync(path, await files[index].bytes(), { mode: Number.parseInt(String(mode), 8) });
  }
  return new Response();
}

// Like the real one, it sends the whole file for a range that starts at its end.
function download(request, query) {
  const content = fs.readFileSync(query.get("path"));
  const [start, end] = request.headers.get("range")?.match(/\d+/g).map(Number) ?? [];
  return start < content.length
    ? new Response(content.subarray(start, end + 1), { status: 206 })
    : new Response(content);
}

function describe(path) {
  const { size, mode, mtime } = fs.statSync(path);
  const times = { modified_at: mtime, created_at: mtime };
  return [
    path,
    { path, size, ...times, owner: "root", group: "root", mode: Number((mode & 0o777).toString(8)) },
  ];
}

async function startCommand(request) {
  const { command, background } = await request.json();
  if (!background) throw new Error("the stand-in runs commands in the background only");
  const status = { id: randomUUID(), running: true, started_at: new Date() };
  commands.set(status.id, status);
  const child = spawn("bash", ["-c", command], { stdio: "ignore", detached: true });
  child.on("exit", (code) => {
    // Like the real one, it ends what is left of the group.
    spawnSync("bash", ["-c", `kill -9 -- -${child.pid}`]);
    Object.assign(status, { running: false, exit_code: code ?? -1 });
  });
  const events = [
    { type: "init", text: status.id },
    { type: "ping", text: "pong" },
    { type: "execution_complete" },
  ];
  const body = events.map((event) => `${JSON.stringify(event)}\n\n`).join("");
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

const routes = {
  "GET /ping": () => new Response(),
  "POST /files/upload": upload,
  "GET /files/download": download,
  "GET /files/info": (_, query) => json(Object.fromEntries(query.getAll("path").map(describe))),
  "POST /command": startCommand,
};

async function answer(request) {
  const { pathname, searchParams } = new URL(request.url);
  if (request.headers.get("x-execd-access-token") !== process.env.EXECD_ACCESS_TOKEN) {
    return json({ code: "UNAUTHORIZED", message: "the access token is wrong" }, 401);
  }
  if (pathname.startsWith("/command/status/")) return json(commands.get(pathname.split("/").at(-1)));
  try {
    return await routes[`${request.method} ${pathname}`](request, searchParams);
  } catch (error) {
    return json({ code: "RUNTIME_ERROR", message: error.message }, error.code === "ENOENT" ? 404 : 500);
  }
}

createServer({ noDelay: true }, async (incoming, outgoing) => {
  const { method, headers, url } = incoming;
  const body = method === "GET" ? undefined : await buffer(incoming);
  const response = await answer(new Request(`http://execd${url}`, { method, headers, body }));
  outgoing.writeHead(response.status, Object.fromEntries(response.headers)).end(await response.bytes());
}).listen(Number(process.argv.at(-1)), "127.0.0.1");
