import { type EncodedBody, encodeBody, toBytes, withoutByteOrderMark } from "./bytes.js";
import { fromHeaderLines, Headers, type HeadersInit } from "./headers.js";

export interface RequestInit {
  method?: string;
  headers?: HeadersInit;
  body?: unknown;
  redirect?: string;
  signal?: AbortSignal | null;
}

interface ResponseInit {
  status?: number;
  statusText?: string;
  headers?: HeadersInit;
}

type Content = string | ArrayBuffer | Uint8Array | undefined;

/** The parts of a message that scripts do not see. */
export const CONTENT = Symbol("content");
const HEADERS = Symbol("headers");

/** A body is always held whole: there are no streams. */
class Message {
  declare [CONTENT]: Content;
  /** As lines, until they are asked for. */
  declare [HEADERS]: Headers | string;
  declare bodyUsed: boolean;

  protected fill(body: EncodedBody | undefined, init: HeadersInit | undefined): void {
    const headers = new Headers(init);
    if (body?.type && !headers.has("content-type")) headers.set("content-type", body.type);
    this[CONTENT] = body?.content;
    this[HEADERS] = headers;
    this.bodyUsed = false;
  }

  get headers(): Headers {
    if (typeof this[HEADERS] === "string") this[HEADERS] = fromHeaderLines(this[HEADERS]);
    return this[HEADERS];
  }

  async text(): Promise<string> {
    return toText(takeContent(this));
  }

  async json(): Promise<unknown> {
    const content = takeContent(this);
    try {
      if (typeof content !== "string") return host.parseJson(content);
    } catch {
      // The slower way forgives a byte order mark and bad UTF-8, and throws the SyntaxError that scripts expect.
    }
    return JSON.parse(toText(content));
  }

  async bytes(): Promise<Uint8Array> {
    return toBytes(takeContent(this)).slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return (await this.bytes()).buffer;
  }

  async blob(): Promise<Blob> {
    return new Blob([await this.bytes()], { type: this.headers.get("content-type") ?? "" });
  }

  clone(): this {
    if (this.bodyUsed) throw new TypeError("The body has already been read");
    return Object.assign(Object.create(Object.getPrototypeOf(this)), this, {
      [HEADERS]: new Headers(this.headers),
    });
  }
}

function takeContent(message: Message): NonNullable<Content> {
  if (message.bodyUsed) throw new TypeError("The body has already been read");
  message.bodyUsed = message[CONTENT] !== undefined;
  return message[CONTENT] ?? "";
}

function toText(content: NonNullable<Content>): string {
  return withoutByteOrderMark(typeof content === "string" ? content : host.decodeText(content));
}

export function normalMethod(method = "GET"): string {
  const upper = method.toUpperCase();
  return ["GET", "POST", "PUT", "PATCH", "DELETE", "HEAD", "OPTIONS"].includes(upper) ? upper : method;
}

export class Request extends Message {
  readonly url: string;
  readonly method: string;
  readonly redirect: string;
  readonly signal: AbortSignal;

  constructor(input: unknown, init: RequestInit = {}) {
    super();
    const base = input instanceof Request ? input : undefined;
    this.url = base?.url ?? new URL(`${input}`).href;
    this.method = normalMethod(init.method ?? base?.method);
    this.redirect = init.redirect ?? base?.redirect ?? "follow";
    this.signal = init.signal ?? base?.signal ?? new AbortController().signal;
    this.fill(encodeBody(init.body ?? base?.[CONTENT]), init.headers ?? base?.headers);
  }
}

export class Response extends Message {
  declare status: number;
  declare statusText: string;
  declare url: string;
  declare redirected: boolean;

  constructor(body?: unknown, { status = 200, statusText = "", headers }: ResponseInit = {}) {
    super();
    Object.assign(this, { status, statusText, url: "", redirected: false });
    this.fill(encodeBody(body), headers);
  }

  static json(value: unknown, init: ResponseInit = {}): Response {
    return new Response(new Blob([JSON.stringify(value)], { type: "application/json" }), init);
  }

  get ok(): boolean {
    return this.status >= 200 && this.status < 300;
  }
}

/** Does none of the constructor's work, since every request comes through here. */
export function receivedResponse(
  url: string,
  status: number,
  statusText: string,
  headerLines: string,
  body: ArrayBuffer,
): Response {
  const response: Response = Object.create(Response.prototype);
  response.url = url;
  response.status = status;
  response.statusText = statusText;
  response.redirected = false;
  response.bodyUsed = false;
  response[HEADERS] = headerLines;
  response[CONTENT] = body;
  return response;
}
