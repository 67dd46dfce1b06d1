/** What a skill printed, and how it ended. */
export interface CaptureResult {
  stdout: string;
  stderr: string;
  /** The whole of stdout parsed as JSON, or undefined if it is not exactly one document. */
  json: unknown;
  exitCode: number;
}

/** Bytes are decoded only at the end, since a character may be split between two writes. */
export interface OutputChunks {
  stdout: Uint8Array[];
  stderr: Uint8Array[];
}

export function toCaptureResult(chunks: OutputChunks, exitCode: number): CaptureResult {
  const stdout = Buffer.concat(chunks.stdout).toString();
  const stderr = Buffer.concat(chunks.stderr).toString();
  return { stdout, stderr, json: parseOutput(stdout), exitCode };
}

function parseOutput(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
