/** The key of the method by which a Blob or a FormData gives its bytes at once. */
export const AS_BODY = Symbol.for("hone.asBody");

export interface EncodedBody {
  content: string | Uint8Array;
  type?: string;
}

export function isBinary(value: unknown): value is ArrayBuffer | ArrayBufferView {
  return value instanceof ArrayBuffer || ArrayBuffer.isView(value);
}

/** Text as UTF-8, and anything binary as a view of the same memory. */
export function toBytes(value: string | ArrayBuffer | ArrayBufferView): Uint8Array {
  if (typeof value === "string") return new Uint8Array(host.encodeText(value));
  if (value instanceof ArrayBuffer) return new Uint8Array(value);
  return new Uint8Array(value.buffer, value.byteOffset, value.byteLength);
}

export function joinBytes(parts: readonly Uint8Array[]): Uint8Array {
  const joined = new Uint8Array(parts.reduce((size, part) => size + part.length, 0));
  let offset = 0;
  for (const part of parts) {
    joined.set(part, offset);
    offset += part.length;
  }
  return joined;
}

export function toHex(bytes: Uint8Array): string {
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

export function withoutByteOrderMark(text: string): string {
  return text.startsWith("\uFEFF") ? text.slice(1) : text;
}

/** What `fetch`, Request and Response take for a body. */
export function encodeBody(body: unknown): EncodedBody | undefined {
  if (body === undefined || body === null) return undefined;
  if (typeof body === "string") return { content: body, type: "text/plain;charset=UTF-8" };
  if (isBinary(body)) return { content: toBytes(body).slice() };
  const own = (body as { [AS_BODY]?: () => EncodedBody })[AS_BODY];
  if (own) return own.call(body);
  if (Object.prototype.toString.call(body) !== "[object URLSearchParams]") return encodeBody(`${body}`);
  return { content: `${body}`, type: "application/x-www-form-urlencoded;charset=UTF-8" };
}
