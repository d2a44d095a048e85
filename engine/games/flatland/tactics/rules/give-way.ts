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
    "In a section, hold if its way steps east between adjacent nodes, it is due at the first within turn_ticks, and " +
    `a train in a section nearing the second is due there within ${CLOSE_TICKS} ticks of that (due = cells * ticks_per_cell).`,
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
    const meets = steps.slice(1).some((second, first) => {
      const due = (first + 1) * train.seen.ticks_per_cell;
      const isPinch = isNode(steps[first]) && isNode(second) && HEADING_LETTERS[headingOf(second)] === "E";
      return isPinch && due <= train.view.turn_ticks && isDueAt(cellOf(second), due);
    });
    if (meets) return { order: HOLD };
  },
};
