/** What src/action/skill_runtime.cpp gives the libraries in this folder. A skill's own code cannot name it. */
declare const host: {
  /** The exports of another of these libraries. */
  library(name: string): Record<string, unknown>;
  /** Only throws, with the reason why the module cannot be had. */
  require(name: string): never;
  finish(call: number, result: unknown, warning?: string): void;
  fail(call: number, isBadParams: boolean, code: string, message: string, details?: unknown): void;
  log(level: string, message: string, fields?: unknown): void;

  /** One HTTP exchange, without redirects. `headers` is lines of "name: value". */
  fetch(
    method: string,
    origin: string,
    target: string,
    headers: string,
    body: string | Uint8Array | undefined,
    onResponse: (status: string, statusText: string, headers: string, body: ArrayBuffer) => void,
    onError: (code: string, message: string) => void,
  ): number;
  page(
    call: number,
    steps: string,
    onReply: (reply: ArrayBuffer) => void,
    onError: (code: string, message: string) => void,
  ): number;
  setTimer(milliseconds: number, onTime: () => void, endsWithCall?: boolean): number;
  /** Forgets a request or a timer. */
  cancel(id: number): void;

  encodeText(text: string): ArrayBuffer;
  /** From UTF-8. What is not valid becomes U+FFFD. */
  decodeText(bytes: ArrayBuffer | Uint8Array): string;
  parseJson(bytes: ArrayBuffer | Uint8Array): unknown;
  encodeBase64(bytes: Uint8Array): string;
  /** Undefined if it is not base64. */
  decodeBase64(text: string): ArrayBuffer | undefined;
  randomBytes(count: number): ArrayBuffer;
};
