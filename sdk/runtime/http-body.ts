/** The headers and body to hand to `fetch`. What `fetch` cannot send as it is becomes JSON. */
export function encodeRequestBody(body: unknown, headers: Record<string, string>): RequestInit {
  if (body === undefined || body === null) return { headers, body: undefined };
  if (isBufferedBody(body)) return { headers, body } as RequestInit;
  // fetch refuses a stream unless it is told that the upload ends before the response starts.
  if (isStreamedBody(body)) return { headers, body, duplex: "half" } as RequestInit;
  const hasContentType = Object.keys(headers).some((name) => name.toLowerCase() === "content-type");
  return {
    headers: hasContentType ? headers : { ...headers, "content-type": "application/json" },
    body: JSON.stringify(body),
  };
}

function isBufferedBody(body: unknown): boolean {
  return (
    typeof body === "string" ||
    ArrayBuffer.isView(body) ||
    [ArrayBuffer, URLSearchParams, Blob, FormData].some((type) => body instanceof type)
  );
}

/** Web streams, Node streams and async generators are all async iterables. */
function isStreamedBody(body: unknown): boolean {
  return typeof body === "object" && body !== null && Symbol.asyncIterator in body;
}

export function parseResponseBody(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return null;
  }
}
