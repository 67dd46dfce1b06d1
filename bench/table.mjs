// Renders results as Markdown, one row for each peer of a job.

export const heading = [
  "| Job | hone | Peer | Peer's time | Ratio | Target | Floor |",
  "|---|--:|---|--:|--:|---|---|",
].join("\n");

function duration(milliseconds) {
  if (milliseconds >= 1000) return `${(milliseconds / 1000).toFixed(2)} s`;
  return `${milliseconds.toFixed(milliseconds < 100 ? 1 : 0)} ms`;
}

/**
 * A target is `{ faster: N }`, `{ within: N }` (at most N times as slow), `{ milliseconds: N }`,
 * `{ mebibytes: N }` or `{}`.
 */
function verdict(target, isMet) {
  return `${target}: ${isMet ? "met" : "**missed**"}`;
}

/** A job whose samples are not times has `shown` to write one, and may have `words` for less and more. */
function comparison({ target, shown = duration, words: [less, more] = ["faster", "slower"] }, hone, peer) {
  const { faster, within, milliseconds } = target;
  const goal = faster ? `${faster}x ${less}` : within && `within ${within}x`;
  if (peer.missing) return [peer.name, `not run: ${peer.missing}`, "", goal];
  const speedup = peer.time / hone.time;
  const ratio = speedup >= 1 ? `${speedup.toFixed(1)}x ${less}` : `${(1 / speedup).toFixed(1)}x ${more}`;
  const cells = [peer.name, shown(peer.time), ratio];
  if (milliseconds) return [...cells, verdict(`under ${duration(milliseconds)}`, hone.time < milliseconds)];
  return [...cells, goal ? verdict(goal, speedup >= (faster ?? 1 / within)) : ""];
}

function cellsWithoutPeer(target, hone) {
  if (!target?.mebibytes) return ["", "", "", ""];
  return ["", "", "", verdict(`under ${target.mebibytes} MiB`, hone.mebibytes < target.mebibytes)];
}

function floorCell(floor) {
  if (!floor) return "";
  return floor.missing ? `not run: ${floor.missing}` : `${duration(floor.time)}, ${floor.name}`;
}

export function rowsOf(job, { hone, peers, floor, note }) {
  const title = note ? `${job.name} (${note})` : job.name;
  const own =
    (job.shown ?? duration)(hone.time) + (hone.mebibytes ? `, ${hone.mebibytes.toFixed(0)} MiB` : "");
  const middles = peers.map((peer) => comparison(job, hone, peer));
  if (middles.length === 0) middles.push(cellsWithoutPeer(job.target, hone));
  return middles
    .map((middle, index) =>
      index === 0 ? [title, own, ...middle, floorCell(floor)] : ["", "", ...middle, ""],
    )
    .map((cells) => `| ${cells.join(" | ")} |`)
    .join("\n");
}
