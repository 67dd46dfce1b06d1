// Cuts the whole benchmark off from the network once, so that no timed run pays for it.
import { spawnSync } from "node:child_process";

const unshare = ["--map-root-user", "--net"];

/** Runs this script again in a network namespace and exits. Returns whether it is inside one. */
export function enterPrivateNetwork() {
  if (process.env.HONE_BENCH_ISOLATED) return true;
  if (spawnSync("unshare", [...unshare, "true"]).status !== 0) return false;
  const env = { ...process.env, HONE_BENCH_ISOLATED: "1" };
  const raise = ["sh", "-c", 'PATH="$PATH:/usr/sbin:/sbin" ip link set lo up && exec "$@"', "sh"];
  process.exit(
    spawnSync("unshare", [...unshare, ...raise, ...process.argv], { env, stdio: "inherit" }).status ?? 1,
  );
}
