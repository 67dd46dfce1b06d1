// Finds the outside programs that scripts/install-peers.sh installs. A missing one is an error.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { join, resolve } from "node:path";
import { repository } from "../harness/sandbox.mjs";

const prefix = join(repository, ".toolchain/peers");

/** Turns off the usage reports and update checks of gh and agnix. */
export const noReports = { DO_NOT_TRACK: "1", GH_TELEMETRY: "0", GH_NO_UPDATE_NOTIFIER: "1" };

function installed(...parts) {
  const path = join(prefix, ...parts);
  assert.ok(existsSync(path), `${path} is missing; run scripts/install-peers.sh .toolchain/peers`);
  return path;
}

/** A program from conda-forge or PyPI. Its `node` is the oldest that hone supports. */
export const peerProgram = (name) => installed("env/bin", name);

/** A path below the peers' node_modules. */
export const peerModule = (path) => installed("node_modules", path);

export const requirePeer = (name) => createRequire(installed("package.json"))(name);

/** The built checkout of skill-kits, which no registry has. */
export function skillKitsFolder() {
  assert.ok(process.env.SKILL_KITS, "set SKILL_KITS to the folder of a built skill-kits 1.1.1");
  const folder = resolve(process.env.SKILL_KITS);
  assert.ok(existsSync(join(folder, "dist/bin.js")), `${folder} is not a built skill-kits`);
  return folder;
}
