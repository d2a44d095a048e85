// The package has no types. These are the parts in use.
declare module "gifenc/dist/gifenc.esm.js" {
  type Colour = number[];

  interface FrameOptions {
    palette?: Colour[];
    /** In milliseconds, kept to the nearest ten. */
    delay: number;
    transparent: boolean;
    transparentIndex: number;
    dispose: number;
  }

  export function GIFEncoder(): {
    writeFrame(indices: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array<ArrayBuffer>;
  };
  export function quantize(rgba: Uint8ClampedArray, mostColours: number): Colour[];
  export function nearestColorIndex(palette: Colour[], colour: Colour): number;
}
