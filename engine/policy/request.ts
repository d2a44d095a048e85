import type { Request } from "./contract.ts";

interface Occasion {
  seat: number;
  turn: number;
  view: object;
  /** This turn's attempts so far. */
  failures: { detail: string }[];
}

/** The keys are in the order of the line that a command reads, with the long ones last. */
export const requestFor = (
  { game, episode, briefing, map }: Pick<Request, "game" | "episode" | "briefing" | "map">,
  { seat, turn, view, failures }: Occasion,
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
