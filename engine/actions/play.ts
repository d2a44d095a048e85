/** Makes episodes: from a seed, or from another with changed decisions. */
import { differenceBy } from "es-toolkit";
import { withEdits } from "../core/combine.ts";
import { formatEdit, parseEdit, type Edit } from "../core/edit.ts";
import type { Episode } from "../core/episode.ts";
import { editOfTakeover } from "../core/fork.ts";
import { playFork, playFromSeed, type SeedOptions } from "../core/make.ts";
import { replayFrom, type Replay } from "../core/replay.ts";
import { findSeat } from "../core/seats.ts";
import { finish } from "../core/work.ts";
import { gameNamed } from "../games/index.ts";
import type { PolicyChoice, PolicyOptions } from "../policy/contract.ts";
import { takeoverLacks } from "../policy/inheritance.ts";
import type { PolicyLog } from "../policy/log.ts";
import { withSeating } from "../policy/seating.ts";
import { fillSeats, handOver, type Handovers } from "../policy/takeovers.ts";
import { tryReply, type TriedReply } from "../policy/try-reply.ts";

export const loadPlay = (id: string) => Promise.all([gameNamed(id).rules(), gameNamed(id).play()]);

export interface PlayOptions extends Omit<SeedOptions, "seats">, PolicyOptions {
  /** Four policies, or one for all. Left out, the game's usual baseline plays every seat. */
  seats?: PolicyChoice[];
}

export interface WhatIfOptions extends Handovers, PolicyOptions {
  /** Edits that were made before, such as a link's. */
  onTopOf?: string[];
  /** Hears of an edit that a later one, or a reply, has taken the place of. */
  onReplaced?: (edit: string) => void;
}

/** Plays an episode from a seed. */
export async function playEpisode(id: string, options: PlayOptions): Promise<Replay> {
  const [game, play] = await loadPlay(id);
  return withSeating(gameNamed(id), play, options, async (seating) => {
    const { baselines, takeovers } = await fillSeats(seating, game.firstTurn, options.seats);
    return replayFrom(
      game,
      await finish(playFromSeed(game, play, { ...options, seats: baselines }, takeovers)),
    );
  });
}

/**
 * The episode as it would have gone after edits such as `6:T21=route:D`, with fresh checks. The other
 * seats keep their decisions, unless `redecide` lets the scripted ones react.
 */
export async function whatIf(parent: Replay, typed: string[], options: WhatIfOptions = {}): Promise<Replay> {
  const [game, play] = await loadPlay(parent.game);
  const spelt = (texts: string[]) => texts.map((text) => play.resolve(parent.episode, parseEdit(text)).edit);
  const combine = (earlier: Edit[], added: Edit[]) => {
    const edits = withEdits(earlier, added);
    for (const lost of differenceBy(earlier, edits, formatEdit)) options.onReplaced?.(formatEdit(lost));
    return edits;
  };
  const own = combine(spelt(options.onTopOf ?? []), spelt(typed));
  return withSeating(gameNamed(parent.game), play, options, async (seating) => {
    const { edits, takeovers, answers } = await handOver(seating, parent, options);
    const fork = { edits: [...own, ...edits], redecide: options.redecide ?? false };
    const scanned = await finish(playFork(game, play, parent, fork, [...takeovers, ...answers]));
    // A reply is listed as the ordinary edits that it comes to, which anyone can make again.
    const { episode } = scanned;
    for (const answer of answers.toSorted((a, b) => a.turn - b.turn)) {
      // It is set against what the other edits would have decided, since it may have undone one of them.
      const without = fork.edits.length > 0 ? await finish(playFork(game, play, parent, fork)) : parent;
      fork.edits = combine(fork.edits, await editsBetween(without.episode, episode, [answer]));
    }
    const listed = [...fork.edits, ...takeovers.map((takeover) => editOfTakeover(episode, takeover))];
    episode.whatIf = [...parent.origin.edits, ...listed.map(formatEdit)];
    return replayFrom(game, scanned, { name: parent.name, parent });
  });
}

/** What each policy that took over in mid-episode did not know, as sentences. `log` is the one that `whatIf` was given. */
export const whatPoliciesLack = async (whatIf: Replay, log?: PolicyLog | null): Promise<string[]> =>
  takeoverLacks(await gameNamed(whatIf.game).protocol(), whatIf, log);

/** The edits that give one episode some of another's decisions. */
export async function editsBetween(from: Episode, to: Episode, decisions: { seat: number; turn: number }[]) {
  const [play, protocol] = await Promise.all([gameNamed(from.game).play(), gameNamed(from.game).protocol()]);
  const made = play.recorded(to);
  return decisions.flatMap(({ seat, turn }) => protocol.editsFor(from, seat, turn, made(seat, turn)));
}

/** What the game would make of another reply at a turn, without playing on. */
export async function checkReply(
  replay: Replay,
  at: { turn: number; seat: number | string },
  text: string,
): Promise<TriedReply> {
  return tryReply(
    await gameNamed(replay.game).protocol(),
    replay,
    findSeat(replay.episode, at.seat),
    at.turn,
    text,
  );
}
