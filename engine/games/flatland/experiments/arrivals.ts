import { SEATS } from "../../../core/episode.ts";
import { agreeing, sentences } from "../../../text/phrases.ts";
import { prose, type Prose } from "../../../text/prose.ts";
import { trainList } from "../words.ts";
import { scoreOf } from "../results.ts";
import { ownerOf, type Config } from "../rules/config.ts";
import { FlatlandSimulation, type Script } from "../rules/simulation.ts";
import { Trains } from "../rules/state.ts";
import { membersOf, sizeOf, trainIds, type TrainSet } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { OrderEdit } from "./changes.ts";
import { withChanges } from "./scripts.ts";

/** How a run ends, which is all that the score depends on. */
export interface Arrivals {
  onTime: TrainSet;
  arrived: TrainSet;
}

export function arrivalsIn({ state: { sets }, everyTrain }: World): Arrivals {
  return { onTime: sets[Trains.onTime], arrived: everyTrain & ~(sets[Trains.waiting] | sets[Trains.onGrid]) };
}

export function arrivalsWith(script: Script, changes: OrderEdit[]): Arrivals {
  const simulation = new FlatlandSimulation(withChanges(script, changes));
  while (!simulation.ended) simulation.advance();
  return arrivalsIn(simulation);
}

/** The part of the score that all seats share. */
export const sharedScore = ({ onTime, arrived }: Arrivals): number =>
  scoreOf(sizeOf(onTime), sizeOf(arrived), 0);

/** The highest shared score that has no more trains on time. */
export const withoutGain = ({ onTime }: Arrivals): number => scoreOf(sizeOf(onTime) + 1, 0, 0) - 1;

export function scoresAt(arrivals: Arrivals, config: Config): number[] {
  const owners = membersOf(arrivals.onTime).map((train) => ownerOf(config, train));
  return SEATS.map((seat) => sharedScore(arrivals) + owners.filter((owner) => owner === seat).length);
}

/** "On time 15 → 18, arrived 19 → 23." A change for the worse is called one. */
export function tallyWords(before: Arrivals, after: Arrivals): Prose {
  const shift = (key: keyof Arrivals) => {
    const [from, to] = [sizeOf(before[key]), sizeOf(after[key])];
    return from === to ? `stays at ${to}` : `${from} → ${to}`;
  };
  const loss = sharedScore(before) - sharedScore(after);
  return sentences(loss > 0 && prose`But that lowers the score that all seats share, by ${loss}.`, [
    `On time ${shift("onTime")}, arrived ${shift("arrived")}.`,
  ]);
}

export function gainWords(before: Arrivals, after: Arrivals, { parOnTime }: Config): Prose {
  const gained = trainIds(after.onTime & ~before.onTime);
  const lost = trainIds(before.onTime & ~after.onTime);
  return sentences(
    tallyWords(before, after),
    sizeOf(before.onTime) < parOnTime && sizeOf(after.onTime) >= parOnTime && ["That makes par."],
    gained.length > 0 && prose`${trainList(gained)} ${agreeing(gained.length, "is", "are")} now on time.`,
    lost.length > 0 && prose`${trainList(lost)} no longer ${agreeing(lost.length, "is", "are")}.`,
  );
}
