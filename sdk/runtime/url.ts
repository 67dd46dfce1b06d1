/** A query parameter. Undefined, null and `""` are left out; 0 and false are sent. */
export type QueryValue = string | number | boolean | null | undefined;

/** Works on the text, so that the rest of the URL is sent exactly as the caller wrote it. */
export function appendQuery(url: string, query: Record<string, QueryValue>): string {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if (value !== undefined && value !== null && value !== "") parameters.append(name, String(value));
  }
  const encoded = parameters.toString();
  if (encoded === "") return url;
  const fragmentStart = url.includes("#") ? url.indexOf("#") : url.length;
  const base = url.slice(0, fragmentStart);
  return `${base}${base.includes("?") ? "&" : "?"}${encoded}${url.slice(fragmentStart)}`;
}

/** Drops the user and password, and masks parameters named like credentials. The URL need not be valid. */
export function redactUrl(url: string): string {
  return url
    .replace(/^([^/?#]*\/\/)?[^/?#]*@/, "$1")
    .replace(/([?&#])([^=&#?]+)=[^&#]+/g, (parameter, separator: string, name: string) =>
      isCredentialName(name) ? `${separator}${name}=REDACTED` : parameter,
    );
}

/** Redacts `url` wherever a message quotes it. */
export function redactUrlWithin(message: string, url: string): string {
  return message.split(url).join(redactUrl(url));
}

const CREDENTIAL_STEM = /token|secret|passw|passphrase|credential|signature|session|cookie|authori[sz]/;
// These count only at the end of a word: `keyword`, `author` and `assignee` are worth seeing.
const CREDENTIAL_ENDING = /(key|auth|sig|pass|pwd|jwt|bearer|ticket)(?![a-z])|^(code|sid)$/;

function isCredentialName(name: string): boolean {
  const words = name.replace(/([a-z])([A-Z])/g, "$1_$2").toLowerCase();
  return CREDENTIAL_STEM.test(words) || CREDENTIAL_ENDING.test(words);
}
