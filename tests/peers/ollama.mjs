// The real Ollama server, on a free port of loopback and with a home of its own.
import { spawn } from "node:child_process";
import { once } from "node:events";
import { eventually, Sandbox } from "../harness/sandbox.mjs";
import { peerProgram } from "./programs.mjs";

/** Starts a server that lasts as long as `context`. `models` maps names to files from tiny-model.mjs. */
export async function serveOllama(context, models = {}) {
  let server;
  context.after(async () => {
    if (server.kill()) await once(server, "exit");
  });
  const sandbox = new Sandbox(context);
  const env = { ...sandbox.env, OLLAMA_HOST: "127.0.0.1:0", OLLAMA_NO_CLOUD: "1" };
  server = spawn(peerProgram("ollama"), ["serve"], { env, stdio: ["ignore", "ignore", "pipe"] });
  let log = "";
  server.stderr.setEncoding("utf8").on("data", (text) => {
    log += text;
  });
  const address = () => log.match(/Listening on (127\.0\.0\.1:\d+)/)?.[1];
  await eventually(address, () => `Ollama to start:\n${log}`);

  const url = `http://${address()}`;
  const ollama = {
    url,
    env: { OLLAMA_HOST: url },
    get log() {
      return log;
    },
    add(name, files) {
      for (const [path, content] of Object.entries(files)) sandbox.write({ [`${name}/${path}`]: content });
      sandbox.run(peerProgram("ollama"), ["create", name], { cwd: name, env: ollama.env, status: 0 });
    },
  };
  for (const [name, files] of Object.entries(models)) ollama.add(name, files);
  return ollama;
}
