export type HeadersInit = Iterable<readonly string[]> | Record<string, unknown>;

/** A name in lower case, and its value. */
export type Header = [name: string, value: string];

const NAME = /^[\w!#$%&'*+.^`|~-]+$/;
const LINE_BREAK = /[\0\r\n]/;

function toHeader(name: unknown, value: unknown): Header {
  const header: Header = [`${name}`.toLowerCase(), `${value}`.trim()];
  if (!NAME.test(header[0])) throw new TypeError(`"${name}" is not a valid header name`);
  if (LINE_BREAK.test(header[1])) throw new TypeError(`The value of the header "${name}" has a line break`);
  return header;
}

export function toHeaderList(init: HeadersInit | null | undefined): Header[] {
  if (!init) return [];
  const pairs = Symbol.iterator in init ? [...(init as Iterable<string[]>)] : Object.entries(init);
  return pairs.map((pair) => toHeader(pair[0], pair[1]));
}

export function toHeaderLines(headers: readonly Header[]): string {
  let lines = "";
  for (const header of headers) lines += `${header[0]}: ${header[1]}\n`;
  return lines;
}

export function fromHeaderLines(lines: string): Headers {
  const split = (line: string) => [line.slice(0, line.indexOf(":")), line.slice(line.indexOf(":") + 1)];
  return new Headers(lines.split("\n").filter(Boolean).map(split));
}

export class Headers {
  #list: Header[];

  constructor(init?: HeadersInit) {
    this.#list = toHeaderList(init);
  }

  append(name: string, value: string): void {
    this.#list.push(toHeader(name, value));
  }

  set(name: string, value: string): void {
    const header = toHeader(name, value);
    this.delete(name);
    this.#list.push(header);
  }

  delete(name: string): void {
    this.#list = this.#list.filter(([own]) => own !== name.toLowerCase());
  }

  get(name: string): string | null {
    return this.has(name) ? this.#valuesOf(name).join(", ") : null;
  }

  getSetCookie(): string[] {
    return this.#valuesOf("set-cookie");
  }

  has(name: string): boolean {
    return this.#valuesOf(name).length > 0;
  }

  forEach(callback: (value: string, name: string, headers: Headers) => void, receiver?: unknown): void {
    for (const [name, value] of this) callback.call(receiver, value, name, this);
  }

  *entries(): IterableIterator<Header> {
    for (const name of [...new Set(this.#list.map(([own]) => own))].sort()) {
      const values = this.#valuesOf(name);
      for (const value of name === "set-cookie" ? values : [values.join(", ")]) yield [name, value];
    }
  }

  *keys(): IterableIterator<string> {
    for (const [name] of this) yield name;
  }

  *values(): IterableIterator<string> {
    for (const [, value] of this) yield value;
  }

  [Symbol.iterator](): IterableIterator<Header> {
    return this.entries();
  }

  #valuesOf(name: string): string[] {
    const wanted = name.toLowerCase();
    return this.#list.filter(([own]) => own === wanted).map(([, value]) => value);
  }
}
