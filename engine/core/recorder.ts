import { SEAT_COUNT, SEATS } from "./episode.ts";
import { InputError } from "./errors.ts";
import type { GameTypes } from "./game.ts";

export interface PlayOptions {
  seed: bigint;
  /** Four baseline names. Left out, the game's usual baseline plays every seat. */
  seats?: string[];
  /** Config keys and their values, as typed. */
  settings?: Record<string, string>;
}

export const badSetting = (message: string): InputError => new InputError("bad-setting", message);

/** A baseline for each seat, from names typed in any case. The first of `known` is the usual one. */
export function chooseBaselines<Name extends string>(
  known: Name[],
  seats: string[] = SEATS.map(() => known[0]),
): Name[] {
  const choice = known.join(" or ");
  if (seats.length !== SEAT_COUNT)
    throw badSetting(`There are four seats, not ${seats.length}. Name ${choice} for each.`);
  return seats.map((typed) => {
    const name = known.find((baseline) => baseline === typed.toLowerCase());
    if (name) return name;
    throw badSetting(`This game has no baseline ${JSON.stringify(typed.slice(0, 40))}. Use ${choice}.`);
  });
}

/** Makes episodes and writes them down, as files and as the body of a link. */
export interface Recorder<T extends GameTypes = GameTypes> {
  /** Plays the scripted baselines, and records the result. Throws `InputError` for a bad option. */
  play(options: PlayOptions): T["episode"];
  /** The same decisions, with checks, views, events and results made afresh by our simulation. */
  record(episode: T["episode"]): T["episode"];
  /** The game's own format, with the checks as the episode holds them: a diverged file stays diverged. */
  write(episode: T["episode"]): Uint8Array;
  /**
   * Seed, settings, names, decisions, sources and ending, as JSON that deflates well. `talk` adds
   * radio, notes, latencies and failure details. Links last for ever, so the shape is frozen.
   */
  pack(episode: T["episode"], options: { talk: boolean }): unknown;
  /** An episode with no checks. Throws `InputError`, and nothing else, whatever it is given. */
  unpack(packed: unknown): T["episode"];
}
