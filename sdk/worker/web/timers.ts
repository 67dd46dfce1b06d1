type Callback = (...args: unknown[]) => void;

/** The host's current timer for each interval, whose id is that of its first. */
const intervals = new Map<number, number>();

export function setTimeout(callback: Callback, delay?: number, ...args: unknown[]): number {
  return host.setTimer(Number(delay), () => callback(...args));
}

export function setInterval(callback: Callback, delay?: number, ...args: unknown[]): number {
  const tick = () => {
    intervals.set(id, host.setTimer(Number(delay), tick));
    callback(...args);
  };
  const id = host.setTimer(Number(delay), tick);
  return id;
}

export function clearTimeout(id: number): void {
  host.cancel(intervals.get(id) ?? id);
  intervals.delete(id);
}

export const clearInterval = clearTimeout;

export function queueMicrotask(callback: () => void): void {
  Promise.resolve().then(() => callback());
}
