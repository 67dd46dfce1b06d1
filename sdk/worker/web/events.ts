type Listener = ((event: Event) => void) | { handleEvent(event: Event): void };

interface ListenerOptions {
  once?: boolean;
  signal?: AbortSignal;
}

export class DOMException extends Error {
  constructor(message = "", name = "Error") {
    super(message);
    this.name = name;
  }
}

export class Event {
  target: EventTarget | null = null;

  constructor(readonly type: string) {}
}

export class EventTarget {
  #listeners = new Map<string, Map<Listener, ListenerOptions>>();

  addEventListener(type: string, listener: Listener, options?: ListenerOptions): void {
    if (options?.signal?.aborted) return;
    this.#listeners.set(type, (this.#listeners.get(type) ?? new Map()).set(listener, options ?? {}));
    options?.signal?.addEventListener("abort", () => this.removeEventListener(type, listener));
  }

  removeEventListener(type: string, listener: Listener): void {
    this.#listeners.get(type)?.delete(listener);
  }

  dispatchEvent(event: Event): boolean {
    event.target = this;
    for (const [listener, { once }] of [...(this.#listeners.get(event.type) ?? [])]) {
      if (once) this.removeEventListener(event.type, listener);
      if (typeof listener === "function") listener.call(this, event);
      else listener.handleEvent(event);
    }
    return true;
  }
}

export class AbortSignal extends EventTarget {
  aborted = false;
  reason: unknown;
  onabort: ((event: Event) => void) | null = null;

  static abort(reason?: unknown): AbortSignal {
    return abort(new AbortSignal(), reason);
  }

  static timeout(milliseconds: number): AbortSignal {
    const signal = new AbortSignal();
    const expire = () =>
      abort(signal, new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    // Nothing clears this timer, so on a busy server it would pile up if it outlived its call.
    host.setTimer(milliseconds, expire, true);
    return signal;
  }

  static any(sources: Iterable<AbortSignal>): AbortSignal {
    const signal = new AbortSignal();
    for (const source of sources) {
      if (source.aborted) return abort(signal, source.reason);
      source.addEventListener("abort", () => abort(signal, source.reason), { signal });
    }
    return signal;
  }

  throwIfAborted(): void {
    if (this.aborted) throw this.reason;
  }
}

export class AbortController {
  readonly signal = new AbortSignal();

  abort(reason?: unknown): void {
    abort(this.signal, reason);
  }
}

function abort(signal: AbortSignal, reason: unknown): AbortSignal {
  if (signal.aborted) return signal;
  signal.aborted = true;
  signal.reason =
    reason === undefined ? new DOMException("This operation was aborted", "AbortError") : reason;
  const event = new Event("abort");
  signal.dispatchEvent(event);
  signal.onabort?.(event);
  return signal;
}
