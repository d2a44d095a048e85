/** Runs a game's experiments on a replay to their end. */
import { parseEdit } from "../core/edit.ts";
import { badSetting } from "../core/errors.ts";
import type { Effect, Fix } from "../core/experiments.ts";
import type { Replay } from "../core/replay.ts";
import { withEveryList, type Review, type ReviewOptions } from "../core/review.ts";
import { findWhose, type Whose } from "../core/seats.ts";
import { runToEnd } from "../core/work.ts";
import { gameNamed, type Split } from "../games/index.ts";

/** What edits do to each seat's score over redraws of the game's noise, or null for a team, whose what-if has one result. */
export async function measureEffect(
  replay: Replay,
  edits: string[],
  { redecide = false } = {},
): Promise<Effect[] | null> {
  const experiments = await gameNamed(replay.game).experiments();
  if (experiments.kind === "team") return null;
  return runToEnd(experiments.measure(replay, { edits: edits.map(parseEdit), redecide }));
}

/** A number from 0, an alias or a player's name, which stands for all that player's seats. */
type SeatChoice = { seat?: number | string };

type FixOptions = SeatChoice & { changes?: number };

/** The small changes that would have helped most, best first, and what else the search learned. */
export async function searchFixes(replay: Replay, { seat, changes = 1 }: FixOptions = {}) {
  const experiments = await gameNamed(replay.game).experiments();
  const {
    fixes,
    dials = [],
    note,
  } = runToEnd(experiments.search(replay, { seat: findWhose(replay.episode, seat), changes }));
  return { fixes, dials, note };
}

export const findFixes = async (replay: Replay, options?: FixOptions): Promise<Fix[]> =>
  (await searchFixes(replay, options)).fixes;

/** The best that a search finds over all decisions, or null if none beats the replay's, and what none can beat. */
export async function findBestPlay(replay: Replay, { seat }: SeatChoice = {}) {
  const { fixes, ceiling, note } = runToEnd(await bestPlaySearch(replay, findWhose(replay.episode, seat)));
  return { fix: fixes.at(0) ?? null, ceiling, note };
}

export async function bestPlaySearch(replay: Replay, seat: Whose) {
  const experiments = await gameNamed(replay.game).experiments();
  if (experiments.kind === "team") return experiments.bestPlay(replay, seat);
  throw badSetting(
    `${replay.rules.title}'s seats are rivals, so it has no best play. Search for a fix instead.`,
  );
}

/** A review as the library gives it: with every list, and with each lead's parts by name. */
export type WholeReview = { margins: Split[] } & ReturnType<typeof withEveryList>;

/** Where the episode was won or lost, with a witness for each verdict. `onProgress` gets the review so far. */
export async function reviewEpisode(
  replay: Replay,
  {
    seat,
    onProgress,
    ...depth
  }: Omit<ReviewOptions, "seat"> & SeatChoice & { onProgress?: (soFar: WholeReview) => void } = {},
): Promise<WholeReview> {
  const experiments = await gameNamed(replay.game).experiments();
  const work = experiments.review(replay, { seat: findWhose(replay.episode, seat), ...depth });
  const whole = (review: Review) => withEveryList(review) as WholeReview;
  return whole(runToEnd(work, (soFar) => soFar && onProgress?.(whole(soFar))));
}
