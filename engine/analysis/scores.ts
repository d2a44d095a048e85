import type { Scoreboard } from "../core/game.ts";
import type { Replay, TickView } from "../core/replay.ts";
import { numeral } from "../text/prose.ts";

/** The scores to show with a board. They come from one source, and never mix the file's with ours. */
export interface Scores extends Partial<Scoreboard> {
  seats: Scoreboard["seats"];
  /** What they are, where that is not simply the score so far. */
  label: string | null;
}

/** At the end of a replay that failed its check they are the file's own, unless the user has asked for `ours`. */
export function scoresAt(replay: Replay, tick: number, view: TickView, ours = false): Scores | null {
  const ended = replay.scanned && tick >= replay.ticks;
  if (ended && replay.diverged && !ours && replay.result) {
    const seats = replay.result.scores.map((score, seat) => {
      const own = replay.stopsEarly ? score : replay.outcome.scores[seat];
      return { score, detail: own === score ? "as recorded" : `as recorded; we make it ${numeral(own)}` };
    });
    return { seats, label: "as recorded" };
  }
  if (view.kind === "map") return null;
  if (view.kind === "recorded")
    return view.frame.scoreboard && labelled(view.frame.scoreboard, "as recorded");

  const scores = replay.rules.scoreboard(view.simulation);
  if (replay.diverged && (ended || !replay.trusts(tick))) return labelled(scores, "by our simulation");
  const forfeited = ended && replay.outcome.forfeited;
  if (!forfeited) return { ...scores, label: null };
  const seats = scores.seats.map(({ score }, seat) => ({
    score,
    detail: `${numeral(forfeited[seat])} before the fault`,
  }));
  return { ...scores, seats, label: "after a fault" };
}

const labelled = (scores: Scoreboard, label: string): Scores => ({
  ...scores,
  seats: scores.seats.map(({ score }) => ({ score, detail: label })),
  label,
});

/** The same in a few characters, for a caption: the team's one figure, or each seat's. */
export function shortScores(
  { rules }: Replay,
  { shared, seats, label }: Scores,
): { seat: number | null; text: string }[] {
  const figures =
    rules.cooperative && shared
      ? [{ seat: null, text: `${numeral(shared.value)} ${shared.label}` }]
      : seats.map(({ score }, seat) => ({ seat, text: numeral(score) }));
  return label ? [...figures, { seat: null, text: label }] : figures;
}
