import { encodeBody } from "./bytes.js";
import { type Header, toHeaderLines, toHeaderList } from "./headers.js";
import {
  CONTENT,
  normalMethod,
  Request,
  type RequestInit,
  type Response,
  receivedResponse,
} from "./messages.js";

const MOST_REDIRECTS = 20;
const REDIRECTS = [301, 302, 303, 307, 308];
const CREDENTIAL_HEADERS = ["authorization", "cookie", "proxy-authorization"];

/** An address that the URL parser would leave as it is, which spares most calls from loading that. */
const PLAIN_ADDRESS = /^https?:\/\/[a-z\d.-]+(?::\d+)?(?:\/(?!\.|%2[eE])[\w!$%&()*+,.:;=?@[\]|~-]*)+$/;

/** One hop of a request. */
interface Exchange {
  url: string;
  method: string;
  headers: Header[];
  body: string | Uint8Array | undefined;
}

/** Redirects are followed here, so that each hop reaches the host as a request of its own, to be checked. */
export async function fetch(input: unknown, given?: RequestInit): Promise<Response> {
  const request = input instanceof Request ? new Request(input, given) : undefined;
  const init = request ? initOf(request) : (given ?? {});
  let exchange = firstExchange(request?.url ?? `${input}`, init);
  for (let hops = 0; ; hops++) {
    const response = await send(exchange, init.signal);
    response.redirected = hops > 0;
    if (!REDIRECTS.includes(response.status) || init.redirect === "manual") return response;
    const location = response.headers.get("location");
    if (location === null) return response;
    if (init.redirect === "error") throw failed("HTTP_ERROR", "the server answered with a redirect");
    if (hops === MOST_REDIRECTS) throw failed("HTTP_ERROR", `more than ${MOST_REDIRECTS} redirects`);
    exchange = redirected(exchange, response.status, location);
  }
}

function initOf(request: Request): RequestInit {
  const { method, headers, redirect, signal } = request;
  return { method, headers, redirect, signal, body: request[CONTENT] };
}

function firstExchange(address: string, init: RequestInit): Exchange {
  const method = normalMethod(init.method);
  const headers = toHeaderList(init.headers);
  const body = encodeBody(init.body);
  if (body && (method === "GET" || method === "HEAD"))
    throw new TypeError(`A ${method} request cannot have a body`);
  if (body?.type && !headers.some(([name]) => name === "content-type"))
    headers.push(["content-type", body.type]);
  return {
    url: PLAIN_ADDRESS.test(address) ? address : parseAddress(address),
    method,
    headers,
    body: body?.content,
  };
}

function parseAddress(address: string, base?: string): string {
  if (!URL.canParse(address, base)) throw new TypeError(`This is not a whole, valid address: ${address}`);
  const url = new URL(address, base);
  if (!/^https?:$/.test(url.protocol))
    throw new TypeError(`Only http and https can be fetched, not ${url.protocol}`);
  if (url.username || url.password)
    throw new TypeError("An address to fetch cannot hold a user or a password");
  return url.origin + url.pathname + url.search;
}

function originOf(url: string): string {
  return url.slice(0, url.indexOf("/", "https://".length));
}

function redirected(from: Exchange, status: number, location: string): Exchange {
  const url = parseAddress(location, from.url);
  const becomesGet = status === 303 ? from.method !== "HEAD" : status < 303 && from.method === "POST";
  const isDropped = (name: string) =>
    (becomesGet && name.startsWith("content-")) ||
    (CREDENTIAL_HEADERS.includes(name) && originOf(url) !== originOf(from.url));
  const headers = from.headers.filter(([name]) => !isDropped(name));
  return becomesGet ? { url, headers, method: "GET", body: undefined } : { ...from, url, headers };
}

function send({ url, method, headers, body }: Exchange, signal?: AbortSignal | null): Promise<Response> {
  let abort = () => {};
  const response = new Promise<Response>((resolve, reject) => {
    signal?.throwIfAborted();
    const origin = originOf(url);
    const id = host.fetch(
      method,
      origin,
      url.slice(origin.length),
      toHeaderLines(headers),
      body,
      (status, statusText, lines, content) =>
        resolve(receivedResponse(url, +status, statusText, lines, content)),
      (code, message) => reject(failed(code, message)),
    );
    if (!signal) return;
    abort = () => {
      host.cancel(id);
      reject(signal.reason);
    };
    signal.addEventListener("abort", abort);
  });
  return signal ? response.finally(() => signal.removeEventListener("abort", abort)) : response;
}

function failed(code: string, cause: string): TypeError {
  return Object.assign(new TypeError(`fetch failed: ${cause}`), { code });
}
