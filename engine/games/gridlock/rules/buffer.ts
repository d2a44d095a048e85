type View = Int32Array | Int16Array | Uint8Array;

/** Hands out the next stretch of the buffer. */
export type Take = <V extends View>(
  type: { new (buffer: ArrayBuffer, offset: number, length: number): V; BYTES_PER_ELEMENT: number },
  length: number,
) => V;

/**
 * Puts many arrays in one buffer, so that a snapshot is one copy and cannot miss a field. The layout
 * runs twice: once to measure it, and once over a buffer of that size.
 */
export function inOneBuffer<Views>(layOut: (take: Take, bytes: Uint8Array) => Views): Views {
  let size = 0;
  const over = (buffer: ArrayBuffer): Views => {
    size = 0;
    return layOut((type, length) => {
      const offset = size;
      size += 4 * Math.ceil((length * type.BYTES_PER_ELEMENT) / 4);
      return buffer.byteLength > 0 ? new type(buffer, offset, length) : new type(buffer, 0, 0);
    }, new Uint8Array(buffer));
  };
  over(new ArrayBuffer(0));
  return over(new ArrayBuffer(size));
}
