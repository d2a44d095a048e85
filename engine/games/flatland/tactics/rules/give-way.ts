import { cellOf, HEADING_LETTERS, headingOf, NONE } from "../../rules/grid.ts";
import { HOLD } from "../../rules/orders.ts";
import type { RailTactic } from "../sight.ts";

const CLOSE_TICKS = 2;

/**
 * No interlock guards two nodes that touch, so trains that reach them together from opposite sides meet head on.
 * If both waited they would meet a turn later, so only the eastbound one does.
 */
export const giveWay: RailTactic = {
  id: "give-way",
  title: "Eastbound trains wait where two lines pinch into one",
  text:
    "Hold a train that is in a section if its way steps east from one node straight to another, and a train whose " +
    `section ends at the second is due there within ${CLOSE_TICKS} ticks of when yours is due at the first (due: cells * ticks_per_cell).`,
  amend(train, choice) {
    const { flowAt, moves } = train.network;
    const isNode = (position: number) => flowAt[position] === NONE;
    const steps = train.wayOf(choice)?.steps;
    if (!steps || isNode(train.position)) return;

    const isDueAt = (node: number, tick: number) =>
      train.traffic.trains.some(({ id, position, ticksPerCell }) => {
        let due = 0;
        for (; !isNode(position); position = moves[position][0]) due += ticksPerCell;
        return (
          id !== train.seen.id && due > 0 && cellOf(position) === node && Math.abs(due - tick) <= CLOSE_TICKS
        );
      });
    const meets = steps.some(
      (second, cellsToFirst) =>
        cellsToFirst > 0 &&
        isNode(second) &&
        isNode(steps[cellsToFirst - 1]) &&
        HEADING_LETTERS[headingOf(second)] === "E" &&
        isDueAt(cellOf(second), cellsToFirst * train.seen.ticks_per_cell),
    );
    if (meets) return { order: HOLD };
  },
};
