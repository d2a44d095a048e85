import { SEATS, type DecisionSource, type Outcome } from "../../core/episode.ts";
import type { Scoreboard } from "../../core/game.ts";
import type { FlatlandEpisode } from "./episode.ts";
import { ALIASES, trainCountOf } from "./rules/config.ts";
import { Count, END_RULES, Trains, type EndRule } from "./rules/state.ts";
import { sizeOf } from "./rules/trains.ts";
import type { World } from "./rules/world.ts";

const ENDINGS: Record<EndRule, { reason: string; sentence: string }> = {
  allArrived: { reason: "complete", sentence: "Every train arrived." },
  quiescent: { reason: "complete", sentence: "Nothing moved for so long that the game ended the episode." },
  tickCap: { reason: "complete", sentence: "The episode reached its last tick." },
  wallClock: {
    reason: "deadline",
    sentence: "The server ran out of wall-clock time and cut the episode short.",
  },
  fault: { reason: "fault", sentence: "A fault in the game's server cut the episode short." },
};

export const scoreOf = (fleetOnTime: number, arrivedTotal: number, ownOnTime: number): number =>
  1000 * fleetOnTime + 10 * arrivedTotal + ownOnTime;

/** The other terms of a score never add up to a thousand. */
export const onTimeIn = (score: number): number => Math.floor(score / 1000);

export function scoresOf({ state: { counts, onTimeBySeat } }: World): number[] {
  return SEATS.map((seat) =>
    scoreOf(counts[Count.fleetOnTime], counts[Count.arrivedTotal], onTimeBySeat[seat]),
  );
}

/** The part of the results document that follows from a world that has ended. */
export function worldResults(world: World) {
  const { counts, sets, onTimeBySeat, arrivedBySeat, latenessBySeat } = world.state;
  const endRule = END_RULES[counts[Count.endRule]];
  const stranded = sizeOf(sets[Trains.deadlock]);
  return {
    scores: scoresOf(world),
    win: SEATS.map(() => counts[Count.fleetOnTime] >= world.config.parOnTime),
    reason: ENDINGS[endRule].reason,
    endRule,
    fleetOnTime: counts[Count.fleetOnTime],
    parOnTime: world.config.parOnTime,
    arrivedTotal: counts[Count.arrivedTotal],
    onTime: [...onTimeBySeat],
    arrived: [...arrivedBySeat],
    latenessTicks: [...latenessBySeat],
    stranded,
    deadlockedTrains: stranded,
    deadlocks: counts[Count.deadlocks],
    deadlockTicks: counts[Count.deadlockTicks],
    jams: counts[Count.jams],
    jamTicks: counts[Count.jamTicks],
    longestJamTicks: counts[Count.longestJamTicks],
    malfunctions: counts[Count.malfunctions],
    malfunctionTicks: counts[Count.malfunctionTicks],
    finalTick: world.tick,
    turnsPlayed: counts[Count.turnsPlayed],
    seed: String(world.config.seed),
    network: world.network.name,
  };
}

/** The part that follows from who played. */
export function playerResults({ seats, directives }: FlatlandEpisode) {
  const policyKinds = seats.map(({ kind }) => kind);
  const turnCountsOf = (source: DecisionSource) =>
    SEATS.map((seat) => directives.filter((turn) => turn.seat === seat && turn.source === source).length);
  return {
    names: seats.map(({ name }) => name),
    aliases: ALIASES,
    winner: null,
    policyKinds,
    crossPlay: new Set(policyKinds).size > 1,
    llmTurns: turnCountsOf("llm"),
    fallbackTurns: turnCountsOf("fallback"),
  };
}

export function outcomeOf(results: { scores: number[]; win?: boolean[]; endRule?: string }): Outcome {
  const rule = END_RULES.find((known) => known === results.endRule);
  return {
    scores: results.scores,
    wins: results.win ?? SEATS.map(() => false),
    endRule: rule ?? "unknown",
    ending: rule ? ENDINGS[rule].sentence : "The file does not say why the episode ended.",
  };
}

interface Standing {
  onTimeBySeat: ArrayLike<number>;
  fleetOnTime: number;
  arrivedTotal: number;
}

export function scoreboardOf(standing: Standing, config: World["config"]): Scoreboard {
  const { onTimeBySeat, fleetOnTime, arrivedTotal } = standing;
  return {
    seats: SEATS.map((seat) => ({
      score: scoreOf(fleetOnTime, arrivedTotal, onTimeBySeat[seat]),
      detail: `${onTimeBySeat[seat]} on time`,
    })),
    shared: {
      label: "on time",
      value: fleetOnTime,
      most: trainCountOf(config),
      par: config.parOnTime,
    },
  };
}

export const standingOf = ({ state: { counts, onTimeBySeat } }: World): Standing => ({
  onTimeBySeat,
  fleetOnTime: counts[Count.fleetOnTime],
  arrivedTotal: counts[Count.arrivedTotal],
});
