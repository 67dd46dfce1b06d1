/** Makes a reader that leaves early, such as `head`, no reason to crash. */
export function tolerateClosedStreams(): void {
  for (const stream of [process.stdout, process.stderr]) {
    if (!stream.listeners("error").includes(ignoreClosedReader)) stream.on("error", ignoreClosedReader);
  }
}

function ignoreClosedReader(error: NodeJS.ErrnoException): void {
  // Where the stream is a socket, as under a Node parent, a reader that has left shows as a reset.
  if (error.code !== "EPIPE" && error.code !== "ECONNRESET") throw error;
}

export function writeLine(stream: "stdout" | "stderr", line: string): void {
  tolerateClosedStreams();
  process[stream].write(`${line}\n`);
}
