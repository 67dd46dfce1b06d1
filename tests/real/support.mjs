import { Sandbox } from "../harness/sandbox.mjs";
import { peerModule } from "../peers/programs.mjs";

export const starterBundle = "dist/starter/scripts/main.mjs";

/** A sandbox whose root is a workspace fresh from `hone init`. */
export function initializedWorkspace(context) {
  const sandbox = new Sandbox(context);
  sandbox.hone(["init"], { status: 0 });
  return sandbox;
}

export function linkTypeScript(sandbox) {
  return sandbox
    .link("node_modules/typescript", peerModule("typescript"))
    .link("node_modules/@types/node", peerModule("@types/node"))
    .link("node_modules/.bin/tsc", "../typescript/bin/tsc");
}
