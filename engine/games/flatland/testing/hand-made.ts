import { FlatlandAnalyser } from "../analysis/analyser.ts";
import { blankEpisode } from "../episode.ts";
import { ALIASES } from "../rules/config.ts";
import { cellAt, HEADING_LETTERS, pointOf, positionOf } from "../rules/grid.ts";
import { Verb } from "../rules/orders.ts";
import { goalNamed } from "../rules/routing.ts";
import { FlatlandSimulation } from "../rules/simulation.ts";
import { REASON_NAMES } from "../rules/state.ts";
import { configOf } from "./episodes.ts";

/**
 * A world on `main_a` in which only the listed trains ever depart, each `[x, y, heading, target]`,
 * at tick 1 and at a cell a tick unless it says otherwise. Nothing breaks down by chance.
 */
export function handMade(cast, settings = {}) {
  const config = configOf({ malfunctionRate: 2 ** 31 - 1, turnTicks: 1, ...settings });
  const episode = blankEpisode(
    config,
    ALIASES.map((name) => ({ name, kind: "scripted" })),
  );
  const world = new FlatlandSimulation(episode);
  world.trains.forEach((train, index) => {
    if (!cast[index]) return Object.assign(train, { earliestDeparture: 1e6 });
    const [x, y, heading, target, extra] = cast[index];
    const start = positionOf(cellAt(x, y), HEADING_LETTERS.indexOf(heading));
    const goal = goalNamed(world.network, target);
    Object.assign(train, { start, target, goal, ticksPerCell: 1, earliestDeparture: 1, ...extra });
  });
  world.doomed = new Int32Array(config.maxTicks + 1);
  const analyser = new FlatlandAnalyser(episode, world);
  analyser.observe();

  return {
    world,
    play(ticks) {
      for (let left = ticks; left > 0; left--) {
        world.step();
        analyser.observe();
      }
    },
    /** Takes effect in the next tick. */
    order(train, verb, arg = "") {
      world.schedule({ turn: world.turnDue, seat: 0, orders: [{ train, verb: Verb[verb], arg }] });
    },
    breakDown(train) {
      world.doomed[world.tick + 1] |= 1 << train;
    },
    at: (train) => pointOf(world.state.cell[train]),
    reason: (train) => REASON_NAMES[world.state.reason[train]],
    findings: () => analyser.finish(),
  };
}
