import { SEATS } from "../../core/episode.ts";
import type { ResultFacts } from "../../core/game.ts";
import { fallbackTurns, type FlatlandEpisode } from "./episode.ts";
import { onTimeIn } from "./results.ts";
import { trainCountOf } from "./rules/config.ts";
import type { FlatlandReplay } from "./types.ts";

/** The last tick of the recording, which lies past the analysis if a failed check cut that short. */
export function lastRecordedTick({ episode, stopsEarly, trustedThrough }: FlatlandReplay): number {
  const { recordedTicks, turnTicks, directives } = episode;
  if (!stopsEarly) return trustedThrough;
  return recordedTicks ?? turnTicks * directives.reduce((last, { turn }) => Math.max(last, turn), 0);
}

/** The deadline or fault that cut play short, unless the episode had already ended by itself. */
export const stopOf = ({
  episode: { stop },
  stopsEarly,
  outcome,
}: FlatlandReplay): FlatlandEpisode["stop"] => (stopsEarly || stop?.rule === outcome.endRule ? stop : null);

export function resultFacts(replay: FlatlandReplay): ResultFacts {
  const { episode, result } = replay;
  const lastTick = lastRecordedTick(replay);
  return {
    fallbackTurns: SEATS.map((seat) => fallbackTurns(episode, seat, lastTick).length),
    turns: Math.ceil(lastTick / episode.turnTicks),
    complete: stopOf(replay) === null,
    results: result?.scores.map(onTimeIn) ?? null,
    possible: trainCountOf(episode.config),
    terms: { unit: "trains on time", win: "met par" },
  };
}
