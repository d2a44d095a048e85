import type { Episode } from "../core/episode.ts";
import type { Protocol } from "../core/protocol.ts";
import type { Request } from "./contract.ts";

interface Question {
  seat: number;
  turn: number;
  view: object;
  /** This turn's attempts so far. */
  failures: { detail: string }[];
}

/** What all of an episode's requests have in common. `word` stands for the episode. */
export const sharedByRequests = (protocol: Protocol, episode: Episode, word: string) => ({
  game: episode.game,
  episode: word,
  briefing: protocol.briefing(episode),
  map: protocol.map?.dataOf(episode) ?? null,
});

/** The keys are in the order of the line that a command reads. */
export const requestFor = (
  { game, episode, briefing, map }: ReturnType<typeof sharedByRequests>,
  { seat, turn, view, failures }: Question,
): Request => ({
  game,
  episode,
  id: `${episode}.${seat}.${turn}.${failures.length + 1}`,
  attempt: failures.length + 1,
  failure: failures.at(-1)?.detail ?? null,
  briefing,
  map,
  view,
});
