import { sum } from "es-toolkit";
import { createPen, write } from "../../../board/pen.ts";
import { liveBoards } from "../stage/live-boards.ts";
import { doubtAbout, episodeTitle, lastTickOf, type Run } from "../../../app/state/run.ts";
import { getState, type State } from "../../../app/state/store.ts";
import { currentPalette } from "../../../ui/theme/preferences.ts";

const LINE_PIXELS = 20;

/** A picture travels without the page, so it must say itself if it is not what happened. */
function captionOf(run: Run, { tick, ours }: State): [title: string, warning: string] {
  const { whatIf } = run.timeline.episode;
  const warning = whatIf ? `What-if, not a recording: ${whatIf.join(" ")}` : doubtAbout(run, tick, ours);
  return [`${episodeTitle(run)} · tick ${Math.min(tick, lastTickOf(run))}`, warning ?? ""];
}

/** The board, or both side by side, each over its caption. */
export async function boardPicture(): Promise<Blob> {
  const state = getState();
  const palette = currentPalette();
  const line = LINE_PIXELS * devicePixelRatio;
  const boards = await Promise.all(
    [...liveBoards].map(async ([board, runOf]) => ({
      image: await board.snapshot(),
      run: runOf(state),
    })),
  );
  const pen = createPen();
  pen.canvas.width = sum(boards.map(({ image }) => image.width));
  pen.canvas.height = boards[0].image.height + 2.5 * line;
  pen.fillStyle = palette.panel;
  pen.fillRect(0, 0, pen.canvas.width, pen.canvas.height);
  for (const { image, run } of boards) {
    pen.drawImage(image, 0, 0);
    (run ? captionOf(run, state) : []).forEach((text, row) => {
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
