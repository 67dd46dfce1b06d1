import { joinBytes, toBytes, withoutByteOrderMark } from "./bytes.js";

/** The characters of windows-1252, which is what the web means by latin1, for the bytes 0x80 to 0x9F. */
const WINDOWS_1252 = "€\x81‚ƒ„…†‡ˆ‰Š‹Œ\x8DŽ\x8F\x90‘’“”•–—˜™š›œ\x9DžŸ";

interface Encoding {
  name: string;
  labels: RegExp;
  decode(bytes: Uint8Array): string;
  /** How many bytes at the end are the start of a character that is not complete. */
  unfinished(bytes: Uint8Array): number;
}

const ENCODINGS: Encoding[] = [
  {
    name: "utf-8",
    labels: /^utf-?8$/,
    decode: (bytes) => host.decodeText(bytes),
    unfinished: unfinishedUtf8,
  },
  {
    name: "utf-16le",
    labels: /^utf-16(le)?$/,
    decode: (bytes) => fromCodeUnits(new Uint16Array(bytes.slice().buffer, 0, bytes.length >> 1)),
    unfinished: (bytes) => bytes.length % 2,
  },
  {
    name: "windows-1252",
    labels: /^(latin1|iso-8859-1|windows-1252|(us-)?ascii)$/,
    decode: (bytes) =>
      fromCodeUnits(bytes).replace(/[\x80-\x9F]/g, (byte) => WINDOWS_1252.charAt(byte.charCodeAt(0) - 0x80)),
    unfinished: () => 0,
  },
];

function fromCodeUnits(units: Uint8Array | Uint16Array): string {
  const piece = 8192;
  let text = "";
  for (let at = 0; at < units.length; at += piece)
    text += String.fromCharCode(...units.subarray(at, at + piece));
  return text;
}

function unfinishedUtf8(bytes: Uint8Array): number {
  for (let count = 1; count <= 3; count++) {
    const byte = bytes.at(-count) ?? 0;
    if (byte < 0x80) return 0;
    // The leading ones of a first byte count the bytes of its character.
    if (byte >= 0xc0) return Math.clz32(~byte << 24) > count ? count : 0;
  }
  return 0;
}

export class TextEncoder {
  readonly encoding = "utf-8";

  encode(text = ""): Uint8Array {
    return toBytes(`${text}`);
  }
}

export class TextDecoder {
  readonly encoding: string;
  readonly fatal: boolean;
  readonly ignoreBOM: boolean;
  #encoding: Encoding;
  #pending: Uint8Array = new Uint8Array();
  #isAtStart = true;

  constructor(label = "utf-8", { fatal = false, ignoreBOM = false } = {}) {
    const encoding = ENCODINGS.find(({ labels }) => labels.test(label.trim().toLowerCase()));
    if (!encoding)
      throw new RangeError(`The encoding "${label}" is not supported: use utf-8, utf-16le or latin1`);
    this.#encoding = encoding;
    this.encoding = encoding.name;
    this.fatal = fatal;
    this.ignoreBOM = ignoreBOM;
  }

  decode(input: ArrayBuffer | ArrayBufferView = new Uint8Array(), { stream = false } = {}): string {
    const all = joinBytes([this.#pending, toBytes(input)]);
    const bytes = all.subarray(0, all.length - (stream ? this.#encoding.unfinished(all) : 0));
    this.#pending = all.slice(bytes.length);
    const text = this.#encoding.decode(bytes);
    if (this.fatal && this.encoding === "utf-8" && text.includes("\uFFFD") && !isUtf8Of(text, bytes)) {
      throw new TypeError("The data is not valid UTF-8");
    }
    const mayHaveMark = this.#isAtStart && !this.ignoreBOM;
    this.#isAtStart = !stream || (this.#isAtStart && text === "");
    return mayHaveMark ? withoutByteOrderMark(text) : text;
  }
}

function isUtf8Of(text: string, bytes: Uint8Array): boolean {
  return host.encodeBase64(toBytes(text)) === host.encodeBase64(bytes);
}

export function btoa(data: unknown): string {
  const text = `${data}`;
  if (/[^\0-\xFF]/.test(text)) throw new DOMException("Invalid character", "InvalidCharacterError");
  const isAscii = !/[\x80-\xFF]/.test(text);
  return host.encodeBase64(isAscii ? toBytes(text) : Uint8Array.from(text, (byte) => byte.charCodeAt(0)));
}

export function atob(data: unknown): string {
  const text = `${data}`.replace(/[\t\n\f\r ]/g, "");
  const bytes = /[-_]/.test(text) ? undefined : host.decodeBase64(text);
  if (!bytes) throw new DOMException("Invalid character", "InvalidCharacterError");
  return fromCodeUnits(new Uint8Array(bytes));
}
