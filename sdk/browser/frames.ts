// The frames of src/action/frames.hpp, on a little-endian machine.

export const PAGE_REPLY = 2;
export const END_SESSION = 3;

export interface Frame {
  kind: number;
  id: number;
  fields: string[];
}

function number(value: number): Buffer {
  return Buffer.from(Uint32Array.of(value).buffer);
}

function sized(bytes: Buffer): Buffer {
  return Buffer.concat([number(bytes.length), bytes]);
}

export function encodeFrame(kind: number, id: number, fields: readonly string[]): Buffer {
  return sized(
    Buffer.concat([number(kind), number(id), ...fields.map((field) => sized(Buffer.from(field)))]),
  );
}

/** The whole pieces at the start of `bytes`, each of which follows its size, and what is left. */
function splitSized(bytes: Buffer): { pieces: Buffer[]; rest: Buffer } {
  const pieces: Buffer[] = [];
  let rest = bytes;
  while (rest.length >= 4 && rest.length >= 4 + rest.readUInt32LE()) {
    pieces.push(rest.subarray(4, 4 + rest.readUInt32LE()));
    rest = rest.subarray(4 + rest.readUInt32LE());
  }
  return { pieces, rest };
}

export async function* readFrames(stream: AsyncIterable<Buffer>): AsyncGenerator<Frame> {
  let unread: Buffer = Buffer.alloc(0);
  for await (const chunk of stream) {
    const { pieces, rest } = splitSized(Buffer.concat([unread, chunk]));
    unread = rest;
    for (const frame of pieces) {
      const fields = splitSized(frame.subarray(8)).pieces.map(String);
      yield { kind: frame.readUInt32LE(0), id: frame.readUInt32LE(4), fields };
    }
  }
}
