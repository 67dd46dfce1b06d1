// Runs scripts/create-environment.sh as on a machine with no package manager, against releases on loopback.
import { execFile } from "node:child_process";
import { createHash } from "node:crypto";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { repository } from "../harness/sandbox.mjs";

const basicTools = ["bash", "chmod", "curl", "dirname", "mkdir", "mv", "rm", "sha256sum", "uname", "wget"];

/** Serves `binary` and, as its makers do, a checksum with no file name or newline. `null` is a 404. */
export async function serveRelease(
  context,
  binary,
  checksum = createHash("sha256").update(binary).digest("hex"),
) {
  const assets = { "micromamba-linux-64": binary, "micromamba-linux-64.sha256": checksum };
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const asset = assets[request.url.match(/^\/[\d.]+-\d+\/(.*)/)?.[1]];
    response.writeHead(asset == null ? 404 : 200).end(asset);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  context.after(() => server.close());
  return { address: `http://127.0.0.1:${server.address().port}`, requests };
}

function linkBasicTools(sandbox) {
  for (const tool of basicTools) {
    const found = process.env.PATH.split(":")
      .map((folder) => join(folder, tool))
      .find(existsSync);
    if (found && !sandbox.exists(`bin/${tool}`)) sandbox.link(`bin/${tool}`, found);
  }
}

/** Makes tools/env from the sandbox's environment.yml, with only the sandbox's bin/ on PATH. */
export function createEnvironment(sandbox, release, inherited = sandbox.env) {
  linkBasicTools(sandbox);
  const script = join(repository, "scripts/create-environment.sh");
  const env = { ...inherited, PATH: sandbox.path("bin"), MICROMAMBA_RELEASES: release.address };
  env.no_proxy = ["127.0.0.1", inherited.no_proxy ?? inherited.NO_PROXY].filter(Boolean).join(",");
  return new Promise((resolve) => {
    const options = { cwd: sandbox.root, env, timeout: 120_000 };
    execFile(script, ["environment.yml", sandbox.path("tools/env")], options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, output: stdout + stderr }),
    );
  });
}
