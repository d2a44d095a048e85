import { compact, sumBy } from "es-toolkit";
import { scoresAt, shortScores } from "../../../../engine/analysis/scores.ts";
import { doubtAbout } from "../../../../engine/core/trust.ts";
import { plainText } from "../../../../engine/text/prose.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { replayOn } from "../../../app/replay/boards.ts";
import type { Controller } from "../../../app/replay/controller.ts";
import { episodeTitle, layoutOf, sideCaption, unfocused, type State } from "../../../app/replay/state.ts";
import { createPen } from "../../../board/pen.ts";
import { IMPRINT_HEIGHT, printBoard, type Imprint } from "../../../board/print.ts";
import { currentPalette } from "../../../ui/theme/preferences.ts";
import { newsAt } from "../../../../engine/analysis/news.ts";

function imprintOf(controller: Controller, side: State["focus"], tick: number): Imprint {
  const { state } = controller;
  const replay = replayOn(state, side);
  const { kind, edits } = replay.origin;
  const ghost = layoutOf(state) === "ghosts" ? unfocused(state) : null;
  const title = [
    state.other && sideCaption(state, replay === state.base ? "base" : "other"),
    episodeTitle(replay),
    ghost && `outlines: ${sideCaption(state, ghost === state.base ? "base" : "other")}`,
  ];
  const view = controller.viewAt(replay, tick, "board", state.ours);
  const scores = scoresAt(replay, tick, view, state.ours);
  const news = replay.scanned && !state.feedHidden ? newsAt(replay, tick).at(0) : undefined;
  // The edits come last, since a long list is cut short.
  const warning = [
    doubtAbout(replay, tick, view),
    kind === "what-if" && `What-if, not a recording: ${edits.join(" ")}`,
  ];
  return {
    title: compact(title).join(" · "),
    moment: `tick ${Math.min(tick, replay.ticks)}`,
    scores: scores ? shortScores(replay, scores) : [],
    news: news
      ? `${news.item.tick === tick ? "" : `Tick ${news.item.tick}: `}${terminalText(plainText(news.item.text))}`
      : "",
    warning: compact(warning).join(" ") || null,
  };
}

/** The board, or both side by side, as a PNG. */
export async function boardPicture(controller: Controller): Promise<Blob> {
  const boards = await Promise.all(
    [...controller.boards.attached].map(async ([board, side]) => ({
      imprint: imprintOf(controller, side, controller.state.tick),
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
      imprint: imprintOf(controller, side, tick),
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
