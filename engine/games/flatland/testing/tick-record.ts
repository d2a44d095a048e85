import { range } from "es-toolkit";
import { openReplay } from "../../../open.ts";
import { corpusBytes, corpusNames } from "../../../testing/corpus.ts";
import { flatland } from "../game.ts";
import { cellsOf, parseRef } from "../refs.ts";
import { cellOf } from "../rules/grid.ts";
import { orderKey } from "../rules/orders.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, trainIndex } from "../rules/trains.ts";
import { open, randomEpisode } from "./episodes.ts";

/** The corpus, and fresh episodes with careless orders, odd turns and many breakdowns. Each is a name and a way to open it. */
export const auditedEpisodes = (fresh) => [
  ...corpusNames("flatland").map((name) => [name, () => openReplay(corpusBytes("flatland", name))]),
  ...range(fresh).map((seed) => {
    const settings = {
      seed: BigInt(seed + 100),
      networkPool: seed % 2 ? "branchline" : "mainline",
      trainsPerSeat: 3 + (seed % 4),
      maxTicks: 160,
      turnTicks: [2, 7, 16][seed % 3],
      departStagger: seed % 5,
      malfunctionRate: seed % 4 < 2 ? 40 : 300,
      minDuration: seed % 7 ? 8 : 1,
      parOnTime: 1,
    };
    return [`fresh ${seed}`, () => open(randomEpisode(settings, 3 + (seed % 9)))];
  }),
];

/** What the step noted of every train at every tick, by playing straight through. It owes nothing to the analysis. */
export function tickRecord({ episode, findings }) {
  const world = flatland.simulate(episode);
  const ticks = [];
  for (;;) {
    const { state } = world;
    const trains = flatland.reasons(world).map(({ id, reason, blockedBy }, train) => {
      const before = ticks.at(-1)?.trains[train];
      const moved = reason === "moved" || (reason === "arrived" && before.reason !== "arrived");
      const departed = before?.cell < 0 && (moved || state.cell[train] >= 0);
      return {
        ...{ id, train, reason, moved, departed },
        blocker: blockedBy ? trainIndex(blockedBy) : -1,
        refused: reason === "cellOccupied" || reason === "interlock",
        cell: state.cell[train],
        /** Where it stood when its turn to move came. */
        from: departed ? cellOf(world.trains[train].start) : (before?.cell ?? -1),
        position: world.positionOf(train),
        wanted: state.wanted[train],
        progress: state.progress[train],
        stalled: state.stalledTicks[train],
        brokeDown: membersOf(state.sets[Trains.brokeDown]).includes(train),
        repaired: membersOf(state.sets[Trains.repaired]).includes(train),
        left: state.malfunctionLeft[train],
        order: orderKey(world.orderOf(train)),
      };
    });
    ticks.push({
      trains,
      jam: membersOf(state.sets[Trains.jam]),
      deadlock: membersOf(state.sets[Trains.deadlock]),
    });
    if (world.tick >= findings.through) break;
    world.step();
  }
  const { network, trains: setup } = world;
  return {
    ticks,
    last: ticks.length - 1,
    network,
    setup,
    covers: (ref, cell) => cellsOf(parseRef(ref, network, setup.length)).includes(cell),
  };
}
