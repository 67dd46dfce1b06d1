// Keeps outside programs from the network, and the network from them.
import { spawnSync } from "node:child_process";
import { networkInterfaces } from "node:os";

const hasOnlyLoopback = () => Object.keys(networkInterfaces()).join() === "lo";

/**
 * Call this first in a test file. Unless loopback is the only interface, it runs the file again in a network
 * namespace where it is, and exits with that run's status.
 */
export function confineToLoopback() {
  if (hasOnlyLoopback()) return;
  const asUser = process.getuid() === 0 ? [] : ["--map-root-user"];
  const raise = 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"';
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync("unshare", ["--net", ...asUser, "sh", "-c", raise, "sh", ...again], {
    stdio: "inherit",
  });
  if (error) throw error;
  process.exit(status ?? 1);
}
