import { compact } from "es-toolkit";
import { newsAt } from "../../../../engine/analysis/news.ts";
import { scoresAt, shortScores } from "../../../../engine/analysis/scores.ts";
import type { Replay, TickView } from "../../../../engine/core/replay.ts";
import { doubtAbout } from "../../../../engine/core/trust.ts";
import { plainText } from "../../../../engine/text/prose.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { episodeTitle, layoutOf, sideCaption, unfocused, type State } from "../../../app/replay/state.ts";
import type { Imprint } from "../../../board/print.ts";

/** The caption of a saved picture of one of the open replays. */
export function imprintOf(state: State, replay: Replay, tick: number, view: TickView): Imprint {
  const { kind, edits } = replay.origin;
  const ghost = layoutOf(state) === "ghosts" ? unfocused(state) : null;
  const title = [
    state.other && sideCaption(state, replay === state.base ? "base" : "other"),
    episodeTitle(replay),
    ghost && `outlines: ${sideCaption(state, ghost === state.base ? "base" : "other")}`,
  ];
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
