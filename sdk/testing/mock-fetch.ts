/** One canned answer. It serves any number of requests. */
export interface MockRoute {
  /** A part of the URL, a pattern for it, or a test of the whole request. */
  match: string | RegExp | ((url: string, init?: RequestInit) => boolean);
  /** Makes the whole response; the fields below are then ignored. */
  response?: (url: string, init?: RequestInit) => Response | Promise<Response>;
  /** The body. It outranks `json`. */
  text?: string;
  /** The body as JSON, with that content type unless `headers` sets one. */
  json?: unknown;
  /** The default is 200. */
  status?: number;
  headers?: Record<string, string>;
}

export interface MockFetchHandle {
  /** Every request so far, whether or not a route matched it. */
  readonly calls: { url: string; init?: RequestInit }[];
  /** Puts the earlier `fetch` back. */
  restore: () => void;
}

/**
 * Replaces the global `fetch`. The first matching route answers. A request that matches none rejects, even
 * through the HTTP helpers, so that a missing mock cannot pass for a network error.
 */
export function mockFetch(routes: readonly MockRoute[]): MockFetchHandle {
  const original = globalThis.fetch;
  const calls: MockFetchHandle["calls"] = [];
  globalThis.fetch = async (input, init) => {
    const url = input instanceof Request ? input.url : String(input);
    calls.push({ url, init });
    const route = routes.find((candidate) => routeMatches(candidate, url, init));
    if (!route) throw unmatchedRequest(url);
    return route.response ? route.response(url, init) : cannedResponse(route);
  };
  const restore = () => {
    globalThis.fetch = original;
  };
  return { calls, restore };
}

function routeMatches({ match }: MockRoute, url: string, init: RequestInit | undefined): boolean {
  if (typeof match === "string") return url.includes(match);
  // Unlike `test`, `search` keeps no position between calls of a /g pattern.
  return typeof match === "function" ? match(url, init) : url.search(match) >= 0;
}

function cannedResponse({ text, json, status = 200, headers: given }: MockRoute): Response {
  const headers = new Headers(given);
  // Response refuses any body with these statuses, even an empty one.
  if ([204, 205, 304].includes(status)) return new Response(null, { status, headers });
  if (text !== undefined || json === undefined) return new Response(text ?? "", { status, headers });
  if (!headers.has("content-type")) headers.set("content-type", "application/json");
  return new Response(JSON.stringify(json), { status, headers });
}

/** The runtime is bundled separately, and knows this error by its registered symbol. */
function unmatchedRequest(url: string): Error {
  const error = new Error(`[mockFetch] No route matches ${url}`);
  return Object.defineProperty(error, Symbol.for("hone.unmatchedMock"), { value: true });
}
