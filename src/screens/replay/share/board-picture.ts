import { sumBy } from "es-toolkit";
import { replayOn } from "../../../app/replay/boards.ts";
import type { Controller } from "../../../app/replay/controller.ts";
import type { State } from "../../../app/replay/state.ts";
import { createPen } from "../../../board/pen.ts";
import { IMPRINT_HEIGHT, printBoard, type Imprint } from "../../../board/print.ts";
import { currentPalette } from "../../../ui/theme/preferences.ts";
import { imprintOf } from "./imprint.ts";

function imprintOn(controller: Controller, side: State["focus"], tick: number): Imprint {
  const { state } = controller;
  const replay = replayOn(state, side);
  return imprintOf(state, replay, tick, controller.viewAt(replay, tick, "board", state.ours));
}

/** The board, or both side by side, as a PNG. */
export async function boardPicture(controller: Controller): Promise<Blob> {
  const boards = await Promise.all(
    [...controller.boards.attached].map(async ([board, side]) => ({
      imprint: imprintOn(controller, side, controller.state.tick),
      image: await board.snapshot(),
    })),
  );
  const pen = createPen();
  const { height } = boards[0].image;
  pen.canvas.width = sumBy(boards, ({ image }) => image.width);
  pen.canvas.height = height + IMPRINT_HEIGHT * devicePixelRatio;
  pen.scale(devicePixelRatio, devicePixelRatio);
  for (const { image, imprint } of boards) {
    const size = { width: image.width / devicePixelRatio, height: height / devicePixelRatio };
    printBoard(pen, image, size, imprint, currentPalette());
    pen.translate(size.width, 0);
  }
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The board could not be saved.")))),
  );
}

/** The same over a range of ticks, as a GIF. */
export async function boardClip(
  controller: Controller,
  [firstTick, lastTick]: [number, number],
  signal: AbortSignal,
  onProgress: (share: number) => void,
): Promise<Blob> {
  const { filmClip } = await import("../../../board/clip.ts");
  const { art, state } = controller;
  const palette = currentPalette();
  const boards = [...controller.boards.attached.values()].map(
    (side) => (tick: number, fraction: number | null) => ({
      imprint: imprintOn(controller, side, tick),
      picture: {
        ...controller.boards.pictureOf(replayOn(controller.state, side), tick, fraction),
        hover: null,
        spots: [],
        palette,
      },
    }),
  );
  const { ticksPerSecond } = state.base.rules;
  return filmClip(
    { art, palette, camera: state.camera, firstTick, lastTick, ticksPerSecond, boards },
    signal,
    onProgress,
  );
}
