import { startCancellation } from "./cancellation.js";
import { encodeRequestBody, parseResponseBody } from "./http-body.js";
import { describeNetworkFailure, isUnmatchedMock } from "./http-failure.js";
import { appendQuery, type QueryValue, redactUrlWithin } from "./url.js";

export type HttpMethod = "GET" | "POST" | "PUT" | "PATCH" | "DELETE" | "HEAD";

export interface HttpRequestOptions {
  headers?: Record<string, string>;
  /** Form-encoded and added to the URL. */
  query?: Record<string, QueryValue>;
  /** Text, bytes, forms, Blobs and streams are sent as they are; anything else is sent as JSON. */
  body?: unknown;
  signal?: AbortSignal;
  /** Limits the whole exchange, the response body included. There is no limit by default. */
  timeoutMs?: number;
  /** The default is `follow`. */
  redirect?: "follow" | "manual" | "error";
}

export interface HttpResponse<T = unknown> {
  /** The status is 200-299. */
  ok: boolean;
  /** 0 if no complete response arrived. */
  status: number;
  /** With status 0, this is `Timeout` or `NetworkError: <cause>`. */
  statusText: string;
  headers: Headers;
  /** The body parsed as JSON, whatever its content type, or null. It is not checked against `T`. */
  data: T | null;
  text: string;
}

/** Sends one request. A failure is a result with `ok: false`, not an exception, and is not retried. */
export async function httpRequest<T = unknown>(
  method: HttpMethod,
  url: string,
  options: HttpRequestOptions = {},
): Promise<HttpResponse<T>> {
  const cancellation = startCancellation(options.timeoutMs ?? 0, options.signal);
  let target = url;
  try {
    target = appendQuery(String(url), options.query ?? {});
    // The race holds the limit even where fetch is a mock that ignores its signal.
    const exchange = exchangeHttp<T>(method, target, options, cancellation.signal);
    return await Promise.race([cancellation.aborted, exchange]);
  } catch (error) {
    if (isUnmatchedMock(error)) throw error;
    if (cancellation.timedOut()) return missingResponse("Timeout");
    return missingResponse(`NetworkError: ${redactUrlWithin(describeNetworkFailure(error), target)}`);
  } finally {
    cancellation.release();
  }
}

/** Sends a GET request. See `httpRequest`. */
export function httpGet<T = unknown>(
  url: string,
  options?: Omit<HttpRequestOptions, "body">,
): Promise<HttpResponse<T>> {
  return httpRequest<T>("GET", url, options);
}

/** Sends a POST request. See `httpRequest`. */
export function httpPost<T = unknown>(
  url: string,
  body?: unknown,
  options?: Omit<HttpRequestOptions, "body">,
): Promise<HttpResponse<T>> {
  return httpRequest<T>("POST", url, { ...options, body });
}

async function exchangeHttp<T>(
  method: HttpMethod,
  url: string,
  options: HttpRequestOptions,
  signal: AbortSignal,
): Promise<HttpResponse<T>> {
  const content = encodeRequestBody(options.body, { ...options.headers });
  const response = await fetch(url, { method, ...content, signal, redirect: options.redirect ?? "follow" });
  const text = await response.text();
  const { ok, status, statusText, headers } = response;
  return { ok, status, statusText, headers, data: parseResponseBody(text) as T | null, text };
}

function missingResponse(statusText: string): HttpResponse<never> {
  return { ok: false, status: 0, statusText, headers: new Headers(), data: null, text: "" };
}
