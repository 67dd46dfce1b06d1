// A stand-in for the internet: namespaces of the test's own, with only loopback, in which it says what names mean.
import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";

/** Kept for documentation, so it leads nowhere, and yet is not private. Here it is an address of loopback. */
export const outsideAddress = "203.0.113.7";

/** Call this first in a test file. It runs the file again in the namespaces, and exits with that run's status. */
export function enterOwnNetwork() {
  if (process.env.HONE_TEST_OWN_NETWORK) return;
  const asUser = process.getuid() === 0 ? [] : ["--map-root-user"];
  const setUp = `PATH="$PATH:/usr/sbin:/sbin" && ip link set lo up && ip address add ${outsideAddress}/32 dev lo && exec "$@"`;
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const { status, error } = spawnSync(
    "unshare",
    ["--net", "--mount", ...asUser, "sh", "-c", setUp, "sh", ...again],
    {
      stdio: "inherit",
      env: { ...process.env, HONE_TEST_OWN_NETWORK: "1" },
    },
  );
  if (error) throw error;
  process.exit(status ?? 1);
}

/** Gives the namespace an /etc/hosts of `{ name: address }`. */
export function nameAddresses(box, addresses) {
  if (!process.env.HONE_TEST_OWN_NETWORK) throw new Error("call enterOwnNetwork() first");
  const lines = Object.entries({ localhost: "127.0.0.1", ...addresses }).map(
    ([name, address]) => `${address} ${name}\n`,
  );
  const file = box.path("../hosts");
  fs.writeFileSync(file, lines.join(""));
  // The file of an earlier test has been deleted, and nothing can be mounted over it.
  spawnSync("umount", ["/etc/hosts"]);
  execFileSync("mount", ["--bind", file, "/etc/hosts"]);
}
