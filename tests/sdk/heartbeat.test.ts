import assert from "node:assert/strict";
import { type TestContext, test } from "node:test";
import { type SleepWithHeartbeatOptions, sleepWithHeartbeat } from "hone/runtime";
import { captureOutput } from "hone/testing";

/** Sleeps on timers that fire at once, and gives the delays asked for and the progress lines. */
async function sleep(context: TestContext, totalMs: number, options?: SleepWithHeartbeatOptions) {
  const timer = context.mock.method(globalThis, "setTimeout", (callback: () => void) =>
    setImmediate(callback),
  );
  const { stderr } = await captureOutput(() => sleepWithHeartbeat(totalMs, options));
  timer.mock.restore();
  const delays = timer.mock.calls.map((call) => call.arguments[1]);
  return { delays, lines: stderr.match(/(?<= {2}).*/g) ?? [] };
}

test("a heartbeat follows each interval, but not the last", async (context) => {
  assert.deepEqual(await sleep(context, 11_500), {
    delays: [5000, 5000, 1500],
    lines: ["Waiting... 7s remaining", "Waiting... 2s remaining"],
  });
});

test("the heartbeat's message is a string or a function of the seconds left", async (context) => {
  assert.deepEqual((await sleep(context, 2000, { intervalMs: 1000, message: "Soon" })).lines, ["Soon"]);
  assert.deepEqual((await sleep(context, 3000, { intervalMs: 1000, message: String })).lines, ["2", "1"]);
});

test("no time means no wait, and no interval means the default", async (context) => {
  assert.deepEqual(await sleep(context, 0), { delays: [], lines: [] });
  assert.deepEqual((await sleep(context, 6000, { intervalMs: 0 })).delays, [5000, 1000]);
});
