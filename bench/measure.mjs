// A job's `prepare()` gives `{ hone, peers, floor, note, finish }`, all but the first optional.
// Each contender is `{ name, sample }`, where `sample()` does the work, checks it and gives
// milliseconds, or `{ name, missing }`, which says why it cannot run.

export function median(values) {
  const sorted = values.toSorted((left, right) => left - right);
  return (sorted[Math.floor((sorted.length - 1) / 2)] + sorted[Math.floor(sorted.length / 2)]) / 2;
}

/** Contenders take turns and a different one starts each round, so noise falls on all alike. */
async function takeTurns(contenders, rounds) {
  const times = new Map(contenders.map((contender) => [contender, []]));
  for (const contender of contenders) await contender.sample(); // Warms the page cache.
  for (let round = 0; round < rounds; round++) {
    for (let turn = 0; turn < contenders.length; turn++) {
      const contender = contenders[(round + turn) % contenders.length];
      times.get(contender).push(await contender.sample());
    }
  }
  return times;
}

export async function measure(job) {
  const { hone, peers = [], floor, note, finish } = await job.prepare();
  try {
    const runnable = [hone, ...peers, floor].filter((contender) => contender?.sample);
    const times = await takeTurns(runnable, job.rounds);
    const timed = (contender) =>
      times.has(contender) ? { ...contender, time: median(times.get(contender)) } : contender;
    return { hone: timed(hone), peers: peers.map(timed), floor: timed(floor), note };
  } finally {
    await finish?.();
  }
}
