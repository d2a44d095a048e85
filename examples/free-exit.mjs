// A Flatland policy. A train that has been refused for a few ticks takes the shortest way out that is free.

/** @import { FlatlandPolicy, RailMap, RailPosition } from "signalbox" */

const PATIENCE_TICKS = 3;

/** @type {FlatlandPolicy} */
export default function decide(view, { map, memory }) {
  const { stations, sidings, junctions } = view.network;
  const places = [...stations, ...sidings, ...junctions];

  /** Whether a train would refuse a step, by standing on its cell or by facing it in its section. */
  const isBlocked = (/** @type {RailPosition} */ step) =>
    view.block_occupancy.some(
      (other) =>
        map.opposes(step, other) || (other.cell[0] === step.cell?.[0] && other.cell[1] === step.cell[1]),
    );

  const orders = view.your_trains.flatMap((train) => {
    const stalled = view.block_occupancy.find(({ id }) => id === train.id)?.stalled ?? 0;
    if (stalled < PATIENCE_TICKS) return [];

    // A train that stays where it is has the same exits at the next turn.
    /** @type {ReturnType<typeof exitsOf>} */
    const exits = (memory[`${train.id} ${train.cell} ${train.heading}`] ??= exitsOf(map, train, places));
    const shortest = exits.find(({ step }) => !isBlocked(step));
    return shortest ? [{ train: train.id, verb: /** @type {const} */ ("route"), via: shortest.via }] : [];
  });

  // A train that is not named keeps its order.
  return { orders, say: orders.map(({ train, via }) => `${train} leaves by ${via}`).join("; ") };
}

/**
 * Each first step that a train can take, with the place that leads it that way to its target soonest. Shortest first.
 * @param {RailMap} map
 * @param {RailPosition & { target: string }} train
 * @param {string[]} places
 */
function exitsOf(map, train, places) {
  return [train.target, ...places]
    .map((via) => {
      const steps = map.route(train, via);
      return { via, step: steps[0], cells: steps.length + map.distance(steps.at(-1) ?? train, train.target) };
    })
    .filter(({ step }) => step)
    .sort((a, b) => a.cells - b.cells)
    .filter(({ step }, at, all) => at === all.findIndex((other) => other.step.heading === step.heading));
}
