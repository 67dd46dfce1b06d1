import { logger } from "./log.js";
import { fetch } from "./web/fetch.js";
import { Headers } from "./web/headers.js";
import { Request, Response } from "./web/messages.js";
import * as timers from "./web/timers.js";

/** Most calls need none of these, so each library is loaded when one of its names is first read. */
const LAZY_GLOBALS = {
  url: ["URL", "URLSearchParams"],
  text: ["TextEncoder", "TextDecoder", "atob", "btoa"],
  events: ["DOMException", "Event", "EventTarget", "AbortController", "AbortSignal"],
  form: ["Blob", "File", "FormData"],
  buffer: ["Buffer"],
  crypto: ["crypto"],
  clone: ["structuredClone"],
};

const libraries = new Map<string, unknown>();

export function library<Exports = Record<string, unknown>>(name: string): Exports {
  if (!libraries.has(name)) libraries.set(name, host.library(name));
  return libraries.get(name) as Exports;
}

export function installGlobals(): void {
  const [debug, info, warn, error] = ["debug", "info", "warn", "error"].map(logger);
  const console = { log: info, debug, info, warn, error, trace: debug };
  const started = Date.now();
  const performance = { timeOrigin: started, now: () => Date.now() - started };
  const self = globalThis;
  Object.assign(globalThis, timers, { fetch, Headers, Request, Response, console, performance, self });
  Object.assign(globalThis, { [Symbol.for("hone.require")]: host.require });
  for (const [source, names] of Object.entries(LAZY_GLOBALS)) {
    for (const name of names) defineLazily(name, source);
  }
}

function defineLazily(name: string, source: string): void {
  const set = (value: unknown) =>
    Object.defineProperty(globalThis, name, { value, writable: true, configurable: true });
  const get = () => {
    // A polyfill looks for a native version as it loads, and must find none.
    if (loading.has(source)) return undefined;
    loading.add(source);
    const value = library(source)[name];
    loading.delete(source);
    set(value);
    return value;
  };
  Object.defineProperty(globalThis, name, { get, set, configurable: true });
}

const loading = new Set<string>();
