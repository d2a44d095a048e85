import { formatEdit, parseEdit } from "./core/edit.ts";
import type { Episode } from "./core/episode.ts";
import { badSetting, checkWrittenSize, InputError } from "./core/errors.ts";
import type { Effect, Fix } from "./core/experiments.ts";
import { editOfTakeover } from "./core/fork.ts";
import { playAgain, playFork, playFromSeed, type SeedOptions } from "./core/make.ts";
import { replayFrom, type Replay } from "./core/replay.ts";
import type { Review, ReviewOptions } from "./core/review.ts";
import { findSeat } from "./core/seats.ts";
import { finish, runToEnd } from "./core/work.ts";
import { gameNamed } from "./games/index.ts";
import type { PolicyChoice, PolicyOptions } from "./policy/contract.ts";
import { withSeating } from "./policy/seating.ts";
import { fillSeats, handOver, type Handovers } from "./policy/takeovers.ts";
import { tryReply, type TriedReply } from "./policy/try-reply.ts";

export const loadPlay = (id: string) => Promise.all([gameNamed(id).rules(), gameNamed(id).play()]);

export interface PlayOptions extends Omit<SeedOptions, "seats">, PolicyOptions {
  /** Four policies. Left out, the game's usual baseline plays every seat. */
  seats?: PolicyChoice[];
}

export interface WhatIfOptions extends Handovers, PolicyOptions {
  /** Lets scripted seats react to the change. */
  redecide?: boolean;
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
  const own = typed.map(parseEdit);
  return withSeating(gameNamed(parent.game), play, options, async (seating) => {
    const { edits, takeovers, answers } = await handOver(seating, parent, options);
    const fork = { edits: [...own, ...edits], redecide: options.redecide ?? false };
    const scanned = await finish(playFork(game, play, parent, fork, [...takeovers, ...answers]));
    // A reply is listed as the ordinary edits that it comes to, which anyone can make again.
    const { episode } = scanned;
    for (const answer of answers) {
      const mark = formatEdit(editOfTakeover(episode, answer));
      const made = (await editsBetween(parent.episode, episode, [answer])).map(formatEdit);
      episode.whatIf = episode.whatIf!.flatMap((text) => (text === mark ? made : text));
    }
    return replayFrom(game, scanned, { name: parent.name, parent });
  });
}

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

/** What edits do to each seat's score over redraws of the game's noise, or null in a game without noise. */
export async function measureEffect(
  replay: Replay,
  edits: string[],
  { redecide = false } = {},
): Promise<Effect[] | null> {
  const experiments = await gameNamed(replay.game).experiments();
  return runToEnd(experiments.measure(replay, { edits: edits.map(parseEdit), redecide }));
}

/** A number from 0, an alias or a player's name. */
type SeatChoice = { seat?: number | string };

const seatOf = ({ episode }: Replay, seat: SeatChoice["seat"]) =>
  seat === undefined ? null : findSeat(episode, seat);

type FixOptions = SeatChoice & { changes?: number };

/** The small changes that would have helped most, best first, and what else the search learned. */
export async function searchFixes(replay: Replay, { seat, changes = 1 }: FixOptions = {}) {
  const experiments = await gameNamed(replay.game).experiments();
  const {
    fixes,
    dials = [],
    note,
  } = runToEnd(experiments.search(replay, { seat: seatOf(replay, seat), changes }));
  return { fixes, dials, note };
}

export const findFixes = async (replay: Replay, options?: FixOptions): Promise<Fix[]> =>
  (await searchFixes(replay, options)).fixes;

/** The best that a search finds over all decisions, or null if none beats the replay's, and what none can beat. */
export async function findBestPlay(replay: Replay, { seat }: SeatChoice = {}) {
  const { fixes, ceiling, note } = runToEnd(await bestPlaySearch(replay, seatOf(replay, seat)));
  return { fix: fixes.at(0) ?? null, ceiling: ceiling!, note };
}

export async function bestPlaySearch(replay: Replay, seat: number | null) {
  const search = (await gameNamed(replay.game).experiments()).bestPlay?.(replay, seat);
  if (search) return search;
  throw badSetting(
    `${replay.rules.title}'s seats are rivals, so it has no best play. Search for a fix instead.`,
  );
}

/** Where the episode was won or lost, with a witness for each verdict. `onProgress` gets the review so far. */
export async function reviewEpisode(
  replay: Replay,
  {
    seat,
    onProgress,
    ...depth
  }: Omit<ReviewOptions, "seat"> & SeatChoice & { onProgress?: (soFar: Review) => void } = {},
): Promise<Review> {
  const experiments = await gameNamed(replay.game).experiments();
  const work = experiments.review(replay, { seat: seatOf(replay, seat), ...depth });
  return runToEnd(work, (soFar) => soFar && onProgress?.(soFar));
}

/** A replay in its game's own format, uncompressed and without join tokens. */
export async function writeReplay({ episode }: { episode: Episode }): Promise<Uint8Array> {
  // A link's episode has a seal in place of checks, and the games' formats have no place for one.
  if (episode.seal?.status === "diverged") {
    const message =
      "This link's episode failed its check, which a file made from it could not show. Ask for the replay file.";
    throw new InputError("bad-link", message);
  }
  if (episode.seal?.status === "verified")
    ({ episode } = await finish(playAgain(...(await loadPlay(episode.game)), episode)));
  const bytes = (await gameNamed(episode.game).codec()).write(episode);
  checkWrittenSize(bytes.length);
  return bytes;
}
