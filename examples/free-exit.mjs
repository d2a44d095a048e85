// A Flatland policy. A train that has been refused for a few ticks takes the shortest way out that is free.

/** @import { FlatlandPolicy, RailMap, RailPosition } from "signalbox" */

const PATIENCE_TICKS = 3;

/** @type {FlatlandPolicy} */
export default function decide(view, { map }) {
  const { stations, sidings, junctions } = view.network;

  /** The train that would refuse a step, by standing on its cell or by facing it in its section. */
  const blockerOf = (/** @type {RailPosition} */ step) =>
    view.block_occupancy.find((other) => map.opposes(step, other)) ??
    view.block_occupancy.find((other) => other.cell[0] === step.cell?.[0] && other.cell[1] === step.cell[1]);

  const orders = view.your_trains.flatMap((train) => {
    const stalled = view.block_occupancy.find(({ id }) => id === train.id)?.stalled ?? 0;
    if (stalled < PATIENCE_TICKS) return [];

    const exits = [train.target, ...stations, ...sidings, ...junctions]
      .map((via) => detour(map, train, via, train.target))
      .sort((a, b) => a.cells - b.cells);
    const shortest = exits.find(({ steps }) => steps.length > 0 && !blockerOf(steps[0]));
    return shortest ? [{ train: train.id, verb: /** @type {const} */ ("route"), via: shortest.via }] : [];
  });

  // A train that is not named keeps its order.
  return { orders, say: orders.map(({ train, via }) => `${train} leaves by ${via}`).join("; ") };
}

/**
 * @param {RailMap} map
 * @param {RailPosition} from
 * @param {string} via
 * @param {string} target
 */
function detour(map, from, via, target) {
  const steps = map.route(from, via);
  return { via, steps, cells: steps.length + map.distance(steps.at(-1) ?? from, target) };
}
