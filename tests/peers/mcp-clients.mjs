// The official MCP clients, each with the options that make it speak one revision.
import { requirePeer } from "./programs.mjs";

const older = (name) => requirePeer(`@modelcontextprotocol/sdk/client/${name}.js`);
const newer = {
  ...requirePeer("@modelcontextprotocol/client"),
  ...requirePeer("@modelcontextprotocol/client/stdio"),
};

export const mcpClients = {
  "SDK 1": [{ ...older("index"), ...older("stdio"), ...older("streamableHttp") }, {}],
  "SDK 2 at 2025-11-25": [newer, { versionNegotiation: { mode: "legacy" } }],
  "SDK 2 at 2026-07-28": [newer, { versionNegotiation: { mode: { pin: "2026-07-28" } } }],
};
