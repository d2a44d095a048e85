import { delay, uniq } from "es-toolkit";
import type { Palette } from "../ui/theme/palette.ts";
import { FRAME_MS, MOST_FRAMES, planClip } from "./clip-plan.ts";
import { sampled } from "./geometry.ts";
import { Gif } from "./gif.ts";
import { IMPRINT_HEIGHT, printBoard, type Imprint } from "./print.ts";
import { BoardPainter } from "./painter.ts";
import { createRenderer } from "./renderer.ts";
import type { GameArt } from "./scene.ts";
import type { Camera, Picture } from "./types.ts";

export interface Clip {
  art: GameArt;
  palette: Palette;
  camera: Camera | null;
  firstTick: number;
  lastTick: number;
  ticksPerSecond: number;
  /** One board, or two to compare. Each gives its picture at a moment, and the words to go under it. */
  boards: ((tick: number, fraction: number | null) => { picture: Picture; imprint: Imprint })[];
}

const WIDTH = 800;
/** Under the 10 MB that GitHub and Discord take. */
const MOST_BYTES = 8_000_000;
/** The last frame stays, so that a loop has an end. */
const LAST_FRAME_MS = 1500;
const PALETTE_SAMPLES = 5;
/** The longest that the page waits for its turn. */
const SLICE_MS = 25;

/** Films a range of ticks off screen, as an animated GIF. `onProgress` gets the share done. */
export async function filmClip(
  clip: Clip,
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const painters = await Promise.all(
    clip.boards.map(async () => new BoardPainter(await createRenderer("canvas"), clip.art)),
  );
  const shoot = createShooter(clip, painters);
  let sliceEndMs = 0;
  try {
    for (let mostFrames = MOST_FRAMES; ;) {
      const { positions, speed } = planClip(clip.firstTick, clip.lastTick, clip.ticksPerSecond, mostFrames);
      const samples = sampled(PALETTE_SAMPLES - 1, (share) =>
        shoot(positions[Math.round(share * (positions.length - 1))], speed),
      );
      const gif = new Gif(samples, uniq(Object.values(clip.palette)));
      let done = 0;
      while (done < positions.length && gif.byteLength <= MOST_BYTES) {
        if (performance.now() > sliceEndMs) {
          onProgress(done / positions.length);
          await delay(0);
          sliceEndMs = performance.now() + SLICE_MS;
        }
        signal.throwIfAborted();
        gif.add(shoot(positions[done], speed), ++done === positions.length ? LAST_FRAME_MS : FRAME_MS);
      }
      if (gif.byteLength <= MOST_BYTES) return gif.finish();
      // Again in fewer frames, each of which will differ more from the last.
      mostFrames = Math.floor(done * 0.7);
    }
  } finally {
    for (const { stage } of painters) stage.destroy();
  }
}

/** Two wide maps lie one over the other, and two square ones side by side. */
function createShooter(
  { art, boards, camera, palette, lastTick }: Clip,
  painters: BoardPainter[],
): (position: number, speed: number) => ImageData {
  const [columns, rows] = art.aspect > 1.4 ? [1, boards.length] : [boards.length, 1];
  const width = columns > 1 ? 0.7 * WIDTH : WIDTH;
  const size = { width, height: Math.round(width / Math.max(art.aspect, columns > 1 ? 1 : 1.4)) };
  const canvas = Object.assign(document.createElement("canvas"), {
    width: columns * size.width,
    height: rows * (size.height + IMPRINT_HEIGHT),
  });
  const pen = canvas.getContext("2d", { willReadFrequently: true })!;

  return (position, speed) => {
    const tick = Math.floor(position);
    boards.forEach((board, index) => {
      // In a clip that skips ticks, a unit between two cells would only be a blur.
      const { picture, imprint } = board(tick, speed > 2 || position === lastTick ? null : position - tick);
      painters[index].draw(picture, size, 1, camera);
      const moment = speed < 1.05 ? imprint.moment : `${imprint.moment} · ${Number(speed.toFixed(1))}× speed`;
      pen.resetTransform();
      pen.translate((index % columns) * size.width, (index % rows) * (size.height + IMPRINT_HEIGHT));
      printBoard(pen, painters[index].stage.canvas, size, { ...imprint, moment }, palette);
    });
    return pen.getImageData(0, 0, canvas.width, canvas.height);
  };
}
