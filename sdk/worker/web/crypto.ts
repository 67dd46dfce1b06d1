// Random values, digests and HMAC: what API clients sign requests with.
import { hmac } from "@noble/hashes/hmac.js";
import { sha1 } from "@noble/hashes/legacy.js";
import { sha256, sha384, sha512 } from "@noble/hashes/sha2.js";
import type { CHash } from "@noble/hashes/utils.js";
import { toBytes, toHex } from "./bytes.js";

type Binary = ArrayBuffer | ArrayBufferView;
type Algorithm = string | { name: string; hash?: Algorithm };

const HASHES = new Map<string, CHash>([
  ["SHA-1", sha1],
  ["SHA-256", sha256],
  ["SHA-384", sha384],
  ["SHA-512", sha512],
]);

const keys = new WeakMap<object, { hash: CHash; secret: Uint8Array }>();

function nameOf(algorithm: Algorithm | undefined): string {
  return (typeof algorithm === "object" ? algorithm.name : `${algorithm}`).toUpperCase();
}

function unsupported(what: string): DOMException {
  const offer = "hone's sandbox has SHA digests, and HMAC with raw keys";
  return new DOMException(`${what} is not supported: ${offer}`, "NotSupportedError");
}

function hashFor(algorithm: Algorithm | undefined): CHash {
  const hash = HASHES.get(nameOf(algorithm));
  if (!hash) throw unsupported(nameOf(algorithm));
  return hash;
}

function signatureOf(algorithm: Algorithm, key: object, data: Binary): Uint8Array {
  const known = keys.get(key);
  if (nameOf(algorithm) !== "HMAC" || !known) throw unsupported(nameOf(algorithm));
  return hmac(known.hash, known.secret, toBytes(data));
}

const subtle = {
  async digest(algorithm: Algorithm, data: Binary): Promise<ArrayBufferLike> {
    return hashFor(algorithm)(toBytes(data)).buffer;
  },

  async importKey(
    format: string,
    secret: Binary,
    algorithm: Algorithm,
    extractable: boolean,
    usages: string[],
  ) {
    if (format !== "raw" || typeof algorithm !== "object" || nameOf(algorithm) !== "HMAC") {
      throw unsupported(`A ${format} key for ${nameOf(algorithm)}`);
    }
    const described = { name: "HMAC", hash: { name: nameOf(algorithm.hash) } };
    const key = { type: "secret", algorithm: described, extractable, usages };
    keys.set(key, { hash: hashFor(algorithm.hash), secret: toBytes(secret).slice() });
    return key;
  },

  async sign(algorithm: Algorithm, key: object, data: Binary): Promise<ArrayBufferLike> {
    return signatureOf(algorithm, key, data).buffer;
  },

  async verify(algorithm: Algorithm, key: object, signature: Binary, data: Binary): Promise<boolean> {
    const [expected, given] = [signatureOf(algorithm, key, data), toBytes(signature)];
    const difference = expected.reduce((bits, byte, at) => bits | (byte ^ (given[at] ?? 0)), 0);
    return difference === 0 && expected.length === given.length;
  },
};

function getRandomValues<View extends ArrayBufferView>(view: View): View {
  toBytes(view).set(toBytes(host.randomBytes(view.byteLength)));
  return view;
}

function randomUUID(): string {
  const digits = toHex(getRandomValues(new Uint8Array(16)));
  const variant = "89ab".charAt(Number.parseInt(digits.charAt(16), 16) % 4);
  return digits.replace(/(.{8})(.{4}).(.{3}).(.{3})/, `$1-$2-4$3-${variant}$4-`);
}

export const crypto = { subtle, getRandomValues, randomUUID };
