import { AS_BODY, type EncodedBody, isBinary, joinBytes, toBytes, toHex } from "./bytes.js";

type FormEntry = [name: string, value: string | File];

export class Blob {
  readonly type: string;
  #bytes: Uint8Array;

  constructor(parts: Iterable<unknown> = [], { type = "" } = {}) {
    const bytesOf = (part: unknown) =>
      part instanceof Blob ? part.#bytes : toBytes(isBinary(part) ? part : `${part}`);
    this.#bytes = joinBytes(Array.from(parts, bytesOf));
    this.type = /^[ -~]*$/.test(type) ? type.toLowerCase() : "";
  }

  get size(): number {
    return this.#bytes.length;
  }

  slice(start?: number, end?: number, type?: string): Blob {
    return new Blob([this.#bytes.subarray(start, end)], { type });
  }

  async text(): Promise<string> {
    return host.decodeText(this.#bytes);
  }

  async bytes(): Promise<Uint8Array> {
    return this.#bytes.slice();
  }

  async arrayBuffer(): Promise<ArrayBufferLike> {
    return this.#bytes.slice().buffer;
  }

  [AS_BODY](): EncodedBody {
    return { content: this.#bytes, type: this.type };
  }
}

export class File extends Blob {
  readonly lastModified: number;

  constructor(
    parts: Iterable<unknown>,
    readonly name: string,
    { type = "", lastModified = Date.now() } = {},
  ) {
    super(parts, { type });
    this.lastModified = lastModified;
  }
}

export class FormData {
  #entries: FormEntry[] = [];

  append(name: string, value: unknown, fileName?: string): void {
    this.#entries.push(toEntry(name, value, fileName));
  }

  set(name: string, value: unknown, fileName?: string): void {
    const first = this.#entries.findIndex(([own]) => own === name);
    this.delete(name);
    this.#entries.splice(first < 0 ? this.#entries.length : first, 0, toEntry(name, value, fileName));
  }

  delete(name: string): void {
    this.#entries = this.#entries.filter(([own]) => own !== name);
  }

  get(name: string): string | File | null {
    return this.getAll(name)[0] ?? null;
  }

  getAll(name: string): (string | File)[] {
    return this.#entries.filter(([own]) => own === name).map(([, value]) => value);
  }

  has(name: string): boolean {
    return this.get(name) !== null;
  }

  forEach(callback: (value: string | File, name: string, form: FormData) => void): void {
    for (const [name, value] of this) callback(value, name, this);
  }

  entries(): IterableIterator<FormEntry> {
    return this.#entries.map((entry): FormEntry => [...entry]).values();
  }

  keys(): IterableIterator<string> {
    return this.#entries.map(([name]) => name).values();
  }

  values(): IterableIterator<string | File> {
    return this.#entries.map(([, value]) => value).values();
  }

  [Symbol.iterator](): IterableIterator<FormEntry> {
    return this.entries();
  }

  [AS_BODY](): EncodedBody {
    const boundary = `----hone-${toHex(toBytes(host.randomBytes(12)))}`;
    const parts = this.#entries.flatMap((entry) => [`--${boundary}\r\n`, ...encodeEntry(entry), "\r\n"]);
    const { content } = new Blob([...parts, `--${boundary}--\r\n`])[AS_BODY]();
    return { content, type: `multipart/form-data; boundary=${boundary}` };
  }
}

function toEntry(name: string, value: unknown, fileName: string | undefined): FormEntry {
  if (!(value instanceof Blob)) return [`${name}`, `${value}`];
  return [`${name}`, new File([value], fileName ?? (value instanceof File ? value.name : "blob"), value)];
}

function encodeEntry([name, value]: FormEntry): (string | Blob)[] {
  const disposition = `Content-Disposition: form-data; name=${quoted(withCrlf(name))}`;
  if (typeof value === "string") return [`${disposition}\r\n\r\n`, withCrlf(value)];
  const type = value.type || "application/octet-stream";
  return [`${disposition}; filename=${quoted(value.name)}\r\nContent-Type: ${type}\r\n\r\n`, value];
}

function withCrlf(text: string): string {
  return text.replace(/\r\n?|\n/g, "\r\n");
}

function quoted(text: string): string {
  return `"${text.replace(/[\r\n"]/g, encodeURIComponent)}"`;
}
