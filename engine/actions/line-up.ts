/** Who plays an episode. That is known before any policy is asked, and decides which files it may replace. */
import { editsOf, formatEdit, takeoverName } from "../core/edit.ts";
import { playerOf, type Episode } from "../core/episode.ts";
import { editOfTakeover } from "../core/fork.ts";
import { enrolled } from "../core/make.ts";
import { policyAt } from "../core/provenance.ts";
import { kindOf, type Origin, type Replay } from "../core/replay.ts";
import { gameNamed } from "../games/index.ts";
import { withSeating } from "../policy/seating.ts";
import { fillSeats, handOver } from "../policy/takeovers.ts";
import { loadPlay, type PlayOptions, type WhatIfOptions } from "./play.ts";

export interface LineUp {
  kind: Origin["kind"];
  game: string;
  /** By seat. Null where a what-if no longer tells which baseline the seat began with. */
  players: (string | null)[];
}

export function lineUpOf(episode: Episode): LineUp {
  const edits = editsOf(episode);
  const players = episode.seats.map(({ alias, name }, seat) => {
    const handovers = edits.filter(({ subject }) => subject === alias);
    const taker = handovers.map(takeoverName).findLast(Boolean);
    if (taker) return taker;
    if (playerOf({ alias, name })) return name;
    return handovers.length > 0 ? null : policyAt(episode, seat, Infinity);
  });
  return { kind: kindOf(episode), game: episode.game, players };
}

/** Alike for episodes whose settings and policies' files are. */
export const versionOf = ({ variant, versions }: Episode): string => JSON.stringify([variant, versions]);

export const hasSamePlayers = (old: LineUp, { players }: LineUp): boolean =>
  old.players.every((player, seat) => player === null || player === players[seat]);

/** Refuses what `playEpisode` would refuse of any of these seeds. It starts the policies, and asks them nothing. */
export async function lineUpOfPlay(
  id: string,
  seeds: bigint[],
  options: Omit<PlayOptions, "seed">,
): Promise<LineUp & { version: string }> {
  const [game, play] = await loadPlay(id);
  return withSeating(gameNamed(id), play, options, async (seating) => {
    const { baselines, takeovers } = await fillSeats(seating, game.firstTurn, options.seats);
    // A game takes one range of seeds, so the ends answer for all.
    const sorted = seeds.toSorted((a, b) => Number(a - b));
    const [first] = [sorted[0], sorted.at(-1)!].map((seed) =>
      play.setUp(seed, options.settings ?? {}, baselines),
    );
    const version = versionOf(enrolled(first, takeovers));
    const players = baselines.map((name, seat) => takeovers.find((one) => one.seat === seat)?.name ?? name);
    return { kind: "played", game: game.id, players, version };
  });
}

/** The same for the policies of `whatIf`. */
export async function lineUpOfWhatIf(parent: Replay, options: WhatIfOptions): Promise<LineUp> {
  const gameModule = gameNamed(parent.game);
  const { episode, origin } = parent;
  return withSeating(gameModule, await gameModule.play(), options, async (seating) => {
    const { takeovers } = await handOver(seating, parent, options);
    const handovers = takeovers.map((takeover) => formatEdit(editOfTakeover(episode, takeover)));
    return lineUpOf({ ...episode, whatIf: [...origin.edits, ...handovers] });
  });
}
