import { AsyncLocalStorage } from "node:async_hooks";
import { type CaptureResult, type OutputChunks, toCaptureResult } from "./result.js";

// The test reporter shares stdout and writes whenever it likes. The async context tells its writes from
// those of the code under test, so that neither ends up in the other's output.
const currentCapture = /* @__PURE__ */ new AsyncLocalStorage<OutputChunks>();
const openCaptures = /* @__PURE__ */ new Set<OutputChunks>();
let streamRestorers: (() => void)[] = [];

/**
 * Collects what `action`, and whatever it starts, writes to stdout and stderr, and the exit code it sets.
 * The streams and the earlier exit code are restored afterwards, even if it throws.
 */
export async function captureOutput(action: () => unknown): Promise<CaptureResult> {
  const earlierExitCode = process.exitCode;
  const chunks = openCapture();
  process.exitCode = 0;
  try {
    await currentCapture.run(chunks, action);
    return toCaptureResult(chunks, Number(process.exitCode ?? 0));
  } finally {
    process.exitCode = earlierExitCode;
    closeCapture(chunks);
  }
}

function openCapture(): OutputChunks {
  if (openCaptures.size === 0) streamRestorers = [divertStream("stdout"), divertStream("stderr")];
  const chunks: OutputChunks = { stdout: [], stderr: [] };
  openCaptures.add(chunks);
  return chunks;
}

function closeCapture(chunks: OutputChunks): void {
  openCaptures.delete(chunks);
  if (openCaptures.size === 0) for (const restore of streamRestorers) restore();
}

function divertStream(name: keyof OutputChunks): () => void {
  const stream = process[name];
  const original = stream.write;
  stream.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const chunks = currentCapture.getStore();
    if (!chunks || !openCaptures.has(chunks)) return Reflect.apply(original, stream, [chunk, ...rest]);
    chunks[name].push(copyChunk(chunk, rest[0]));
    const callback = rest.at(-1);
    if (typeof callback === "function") process.nextTick(callback);
    return true;
  };
  return () => {
    stream.write = original;
  };
}

function copyChunk(chunk: string | Uint8Array, encoding: unknown): Uint8Array {
  if (typeof chunk !== "string") return Uint8Array.from(chunk);
  const named = typeof encoding === "string" && Buffer.isEncoding(encoding);
  return Uint8Array.from(Buffer.from(chunk, named ? encoding : "utf8"));
}
