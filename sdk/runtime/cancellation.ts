/** One signal for a time limit and the caller's own signal. Early Node 18 has no `AbortSignal.any`. */
export interface Cancellation {
  signal: AbortSignal;
  /** Rejects once the signal aborts. */
  aborted: Promise<never>;
  timedOut(): boolean;
  release(): void;
}

// A longer delay overflows, and the timer then fires at once.
const MAXIMUM_TIMER_MS = 2_147_483_647;

export function startCancellation(timeoutMs: number, callerSignal?: AbortSignal): Cancellation {
  const controller = new AbortController();
  const { signal } = controller;
  const aborted = new Promise<never>((_resolve, reject) => {
    signal.addEventListener("abort", () => reject(signal.reason));
  });

  const timeout = new Error("Timeout");
  const expire = () => controller.abort(timeout);
  const timer = timeoutMs > 0 ? setTimeout(expire, Math.min(timeoutMs, MAXIMUM_TIMER_MS)) : undefined;

  const forward = () => controller.abort(callerSignal?.reason);
  if (callerSignal?.aborted) forward();
  else callerSignal?.addEventListener("abort", forward);

  const release = () => {
    clearTimeout(timer);
    callerSignal?.removeEventListener("abort", forward);
  };
  return { signal, aborted, timedOut: () => signal.reason === timeout, release };
}
