import { sum } from "es-toolkit";
import type { Replay } from "../../../../engine/core/replay.ts";
import { replayOn } from "../../../app/replay/boards.ts";
import type { Controller } from "../../../app/replay/controller.ts";
import { episodeTitle } from "../../../app/replay/state.ts";
import { createPen, write } from "../../../board/pen.ts";
import { currentPalette } from "../../../ui/theme/preferences.ts";

const LINE_PIXELS = 20;

/** A picture travels without the page, so it must say itself if it is not what happened. */
function captionOf(replay: Replay, { boards, state }: Controller): [title: string, warning: string] {
  const { kind, edits } = replay.origin;
  const warning =
    kind === "what-if" ? `What-if, not a recording: ${edits.join(" ")}` : boards.doubtOn(replay);
  return [`${episodeTitle(replay)} · tick ${Math.min(state.tick, replay.ticks)}`, warning ?? ""];
}

/** The board, or both side by side, each over its caption. */
export async function boardPicture(controller: Controller): Promise<Blob> {
  const palette = currentPalette();
  const line = LINE_PIXELS * devicePixelRatio;
  const boards = await Promise.all(
    [...controller.boards.attached].map(async ([board, side]) => ({
      caption: captionOf(replayOn(controller.state, side), controller),
      image: await board.snapshot(),
    })),
  );
  const pen = createPen();
  pen.canvas.width = sum(boards.map(({ image }) => image.width));
  pen.canvas.height = boards[0].image.height + 2.5 * line;
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  for (const { image, caption } of boards) {
    pen.drawImage(image, 0, 0);
    caption.forEach((text, row) => {
      const at = { x: line / 2, y: image.height + (row + 0.75) * line };
      write(pen, text, at, {
        size: 0.62 * line,
        colour: row ? palette.warning : palette.muted,
        align: "left",
      });
    });
    pen.translate(image.width, 0);
  }
  return new Promise((resolve, reject) =>
    pen.canvas.toBlob((png) => (png ? resolve(png) : reject(new Error("The board could not be saved.")))),
  );
}
