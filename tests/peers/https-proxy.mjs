// Stands in for services whose addresses are fixed in an outside program. Use it behind `confineToLoopback`.
import { createServer } from "node:http";
import { createServer as createSecureServer } from "node:https";
import { listen } from "../harness/installing.mjs";
import { peerProgram } from "./programs.mjs";

const hosts = ["api.anthropic.com", "platform.claude.com", "api.openai.com", "auth.openai.com"];

/** Gives the sandbox a proxy, and an authority to trust, so that `answer` gets what is sent to those hosts. */
export async function interceptHttps(context, sandbox, answer) {
  const issue = (name, ...more) => {
    const words = `req -x509 -newkey rsa:2048 -nodes -keyout ${name}.key -out ${name}.pem -subj /CN=${name}`;
    sandbox.run(peerProgram("openssl"), [...words.split(" "), ...more], { status: 0 });
  };
  issue("authority");
  const extensions = ["basicConstraints=CA:FALSE", `subjectAltName=${hosts.map((host) => `DNS:${host}`)}`];
  issue(
    "service",
    "-CA",
    "authority.pem",
    "-CAkey",
    "authority.key",
    ...extensions.flatMap((text) => ["-addext", text]),
  );

  const secure = createSecureServer(
    { key: sandbox.read("service.key"), cert: sandbox.read("service.pem") },
    answer,
  );
  secure.on("upgrade", (_, socket) => socket.end("HTTP/1.1 426 Upgrade Required\r\n\r\n"));
  const proxy = createServer().on("connect", (_, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    secure.emit("connection", socket);
  });
  const authority = sandbox.path("authority.pem");
  const https_proxy = `http://${await listen(context, proxy)}`;
  Object.assign(sandbox.env, { https_proxy, NODE_EXTRA_CA_CERTS: authority, SSL_CERT_FILE: authority });
}
