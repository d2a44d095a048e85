// Node takes the package's main file for CommonJS with no named exports, and the tools use this too.
import { GIFEncoder, nearestColorIndex, quantize } from "gifenc/dist/gifenc.esm.js";
import { channelsOf } from "./pen.ts";

const MOST_COLOURS = 256;
/** The index of a pixel that stays as the frame before left it. */
const UNCHANGED = 0;
const KEEP_FRAME = 1;

/** An animated GIF with one palette, in which each frame holds only what has changed. */
export class Gif {
  private readonly encoder = GIFEncoder();
  private readonly colours: number[][];
  /**
   * By RGB: its index, once known. gifenc's own mapping lumps near colours differently in each frame, which
   * would leave a trail behind everything that moves.
   */
  private readonly indices = new Uint8Array(2 ** 24);
  private shown: Uint8Array | undefined;

  /** `exact` are `#rrggbb` colours that must be kept, however little of them the samples have. */
  constructor(samples: ImageData[], exact: string[]) {
    const pixels = new Uint8ClampedArray(samples.length * samples[0].data.length);
    samples.forEach(({ data }, index) => pixels.set(data, index * data.length));
    this.colours = [...exact.map(channelsOf), ...quantize(pixels, MOST_COLOURS - 1 - exact.length)];
  }

  get byteLength(): number {
    return this.encoder.bytesView().length;
  }

  add({ data, width, height }: ImageData, delayMs: number): void {
    const { colours, indices } = this;
    const isFirst = !this.shown;
    const shown = (this.shown ??= new Uint8Array(width * height));
    const frame = new Uint8Array(width * height);
    for (let pixel = 0, at = 0; pixel < frame.length; pixel++, at += 4) {
      const rgb = (data[at] << 16) | (data[at + 1] << 8) | data[at + 2];
      const index = (indices[rgb] ||= 1 + nearestColorIndex(colours, [data[at], data[at + 1], data[at + 2]]));
      if (index !== shown[pixel]) frame[pixel] = shown[pixel] = index;
    }
    this.encoder.writeFrame(frame, width, height, {
      palette: isFirst ? [[0, 0, 0], ...colours] : undefined,
      delay: delayMs,
      transparent: !isFirst,
      transparentIndex: UNCHANGED,
      dispose: KEEP_FRAME,
    });
  }

  finish(): Blob {
    this.encoder.finish();
    return new Blob([this.encoder.bytesView()], { type: "image/gif" });
  }
}
