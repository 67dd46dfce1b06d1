import { notify } from "./output.js";

export interface SleepWithHeartbeatOptions {
  /** The time between progress lines. The default is 5000. */
  intervalMs?: number;
  /** The progress line, or a function of the seconds left, rounded up. */
  message?: string | ((remainingSeconds: number) => string);
}

const DEFAULT_HEARTBEAT_MS = 5000;

/** Waits, with a progress line after each interval so that the agent does not take the skill for hung. */
export async function sleepWithHeartbeat(
  totalMs: number,
  options: SleepWithHeartbeatOptions = {},
): Promise<void> {
  const { intervalMs = 0, message = describeWait } = options;
  const stepMs = intervalMs > 0 ? intervalMs : DEFAULT_HEARTBEAT_MS;
  let remainingMs = totalMs;
  while (remainingMs > 0) {
    await new Promise((resolve) => setTimeout(resolve, Math.min(stepMs, remainingMs)));
    remainingMs -= stepMs;
    if (remainingMs > 0) {
      notify(typeof message === "string" ? message : message(Math.ceil(remainingMs / 1000)));
    }
  }
}

function describeWait(remainingSeconds: number): string {
  return `Waiting... ${remainingSeconds}s remaining`;
}
