// The package lacks base64url, and converts byte by byte. So the common encodings go to the host.
import { Buffer } from "buffer/index.js";
import { toBytes } from "./bytes.js";

interface Codec {
  toText(bytes: Uint8Array): string;
  fromText(text: string): ArrayBuffer;
}

/** As lenient as Node: it skips what is not a digit, and stops at the padding. */
function fromBase64(text: string): ArrayBuffer {
  const digits = text.replace(/=.*|[^\w+/-]/gs, "");
  return host.decodeBase64(digits.length % 4 === 1 ? digits.slice(0, -1) : digits) as ArrayBuffer;
}

function toBase64Url(bytes: Uint8Array): string {
  return host.encodeBase64(bytes).replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

const CODECS = new Map<string, Codec>([
  ["utf8", { toText: host.decodeText, fromText: host.encodeText }],
  ["base64", { toText: host.encodeBase64, fromText: fromBase64 }],
  ["base64url", { toText: toBase64Url, fromText: fromBase64 }],
]);

function codecFor(encoding: unknown): Codec | undefined {
  return CODECS.get(`${encoding ?? "utf8"}`.toLowerCase().replace("-", ""));
}

const packageFrom = Buffer.from as (...args: unknown[]) => Buffer;
const packageToString = Buffer.prototype.toString;

Object.assign(Buffer, {
  from(value: unknown, encoding?: unknown, length?: number): Buffer {
    const codec = typeof value === "string" && codecFor(encoding);
    return codec ? packageFrom(codec.fromText(value as string)) : packageFrom(value, encoding, length);
  },
});

Buffer.prototype.toString = function (encoding?: string, start?: number, end?: number): string {
  const codec = codecFor(encoding);
  return codec
    ? codec.toText(toBytes(this).subarray(start, end))
    : packageToString.call(this, encoding, start, end);
};

export { Buffer };
