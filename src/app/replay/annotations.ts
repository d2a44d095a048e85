import { attempt } from "es-toolkit";
import { editOf } from "../../../engine/analysis/decisions.ts";
import type { Annotation } from "../../../engine/core/annotation.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { shownPanel } from "../../../engine/input/view.ts";
import { logOf } from "./logs.ts";
import { focused, sideName, sidesOf, type State } from "./state.ts";

const last = new WeakMap<Replay, { inputs: unknown[]; annotations: Annotation[] }>();

/** What is drawn over a replay's board now. It is the same array for as long as nothing changes. */
export function annotationsOn(state: State, replay: Replay): Annotation[] {
  const { logs, comparison, selection, drawingsHidden } = state;
  const pinned = replay === focused(state) ? state.pinned : null;
  const turn = replay.turnAt(state.tick);
  const tellsLessons = shownPanel(state) === "summary";
  const inputs = [turn, pinned, tellsLessons, logs, comparison, selection, drawingsHidden];
  if (last.get(replay)?.inputs.every((input, index) => input === inputs[index]) !== true) {
    const figures = drawingsHidden ? [] : (logOf(state, replay)?.figuresAt(turn) ?? []);
    const orders = bothOrders(state, replay, turn);
    const differ = orders.some(({ figures }) => figures.length > 0);
    const annotations: Annotation[] = [
      // A lesson may be about the very decision that differs. The board then draws what the panel speaks of.
      ...(pinned && (tellsLessons || !differ) ? pinned : orders),
      { title: "Drawn by your policy", tone: "printed", figures },
    ];
    last.set(replay, { inputs, annotations: annotations.filter(({ figures }) => figures.length > 0) });
  }
  return last.get(replay)!.annotations;
}

/** In the turn at which two episodes decide differently for the selection, each board shows what both ordered. */
function bothOrders(state: State, replay: Replay, turn: number): Annotation[] {
  const differences = (state.comparison?.decisions ?? []).filter(
    (difference) => difference.turn === turn && difference.first.ref === state.selection,
  );
  return sidesOf(state).map((side, index) => ({
    title: sideName(state, side),
    tone: index === 0 ? "faint" : "strong",
    // A file that was made by hand may hold an order that no edit can give.
    figures: differences.flatMap(
      ({ first, second }) =>
        attempt(() => replay.explainer.drawEdit(editOf(turn, [first, second][index])))[1] ?? [],
    ),
  }));
}
