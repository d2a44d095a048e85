import { checkLimit } from "../../../core/limits.ts";
import { InputError } from "../../../core/errors.ts";
import { LONGEST_TEXT_BYTES } from "../limits.ts";

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const encoder = new TextEncoder();
/** Most orders have no argument, and the call costs more than the rest of an order. */
const NO_BYTES = new Uint8Array();

export const fromUtf8 = (bytes: Uint8Array): string => (bytes.length === 0 ? "" : decoder.decode(bytes));
export const toUtf8 = (text: string): Uint8Array => (text === "" ? NO_BYTES : encoder.encode(text));

/** Reads little-endian integers and length-prefixed strings, and knows when the file is cut off. */
export class ByteReader {
  offset = 0;
  private readonly bytes: Uint8Array;
  private readonly view: DataView;

  constructor({ buffer, byteOffset, byteLength }: Uint8Array) {
    this.bytes = new Uint8Array(buffer, byteOffset, byteLength);
    this.view = new DataView(buffer, byteOffset, byteLength);
  }

  u8(): number {
    return this.bytes[this.skip(1)];
  }

  u16(): number {
    return this.view.getUint16(this.skip(2), true);
  }

  i32(): number {
    return this.view.getInt32(this.skip(4), true);
  }

  /** A view of the file, and no copy. */
  slice(length = this.stringLength()): Uint8Array {
    return this.bytes.subarray(this.skip(length), this.offset);
  }

  text(length = this.stringLength()): string {
    return length === 0 ? "" : fromUtf8(this.slice(length));
  }

  stringLength(): number {
    const length = this.i32() >>> 0;
    this.require(length);
    checkLimit("The length of a text in bytes", length, LONGEST_TEXT_BYTES);
    return length;
  }

  /** Moves on, and gives the offset that it left. */
  private skip(length: number): number {
    this.require(length);
    this.offset += length;
    return this.offset - length;
  }

  private require(length: number): void {
    if (this.offset + length > this.bytes.length) throw cutOff(this.bytes.length);
  }
}

export const cutOff = (byteCount: number): InputError =>
  new InputError(
    "truncated",
    `This Flatland replay is cut off: it stops after ${byteCount} bytes, before its end. Download it again.`,
  );

export class ByteWriter {
  private bytes = new Uint8Array(1 << 16);
  private length = 0;

  u8(value: number): this {
    this.makeRoom(1)[this.length++] = value;
    return this;
  }

  u16(value: number): this {
    return this.u8(value).u8(value >> 8);
  }

  i32(value: number): this {
    return this.u16(value).u16(value >> 16);
  }

  text(text: string | Uint8Array): this {
    const bytes = typeof text === "string" ? toUtf8(text) : text;
    return this.i32(bytes.length).raw(bytes);
  }

  raw(bytes: Uint8Array): this {
    this.makeRoom(bytes.length).set(bytes, this.length);
    this.length += bytes.length;
    return this;
  }

  private makeRoom(more: number): Uint8Array {
    if (this.length + more > this.bytes.length) {
      const grown = new Uint8Array(2 * (this.length + more));
      grown.set(this.bytes);
      this.bytes = grown;
    }
    return this.bytes;
  }

  finish(): Uint8Array {
    return this.bytes.slice(0, this.length);
  }
}
