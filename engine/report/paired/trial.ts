import { omit } from "es-toolkit";
import { lineUpOfWhatIf, type LineUp } from "../../actions/line-up.ts";
import { partingOf, type Parting } from "../../analysis/compare.ts";
import type { PolicyLabels } from "../../core/episode.ts";
import { InputError } from "../../core/errors.ts";
import { addLabels } from "../../core/provenance.ts";
import type { Replay } from "../../core/replay.ts";
import type { PolicyHost } from "../../policy/contract.ts";
import { isComparable } from "./paired.ts";
import { plays, seatsOf, seatsToChange } from "../rows/one-player.ts";
import { lightRowOf, type CheckedRow, type ResultRow } from "../rows/row.ts";

/** One episode of a batch, and what one change made of it. Where the player did worse, it says where the two part. Small, plain data. */
export interface Trial extends Partial<Parting> {
  before: CheckedRow;
  /** Null if the episode cannot be compared, the player is not in it, or the change does not apply to it. */
  after: ResultRow | null;
  /** Why the change does not apply. */
  problem?: string;
}

/** Turns edits that name `me` into one for each of the player's seats in this episode. */
type Personalise = (edits: string[]) => string[];

const ME = /^(\s*\d+-?:)me(?=[.=])/i;

export function forSeatsOf(row: ResultRow, player: string): Personalise {
  const aliases = seatsToChange(row, player).map((seat) => row.aliases[seat]);
  return (edits) =>
    edits.flatMap((edit) =>
      ME.test(edit) ? aliases.map((alias) => edit.replace(ME, (_, turn: string) => turn + alias)) : edit,
    );
}

const doesNotApply = (error: unknown): error is InputError =>
  error instanceof InputError && error.code === "bad-edit";

/** Who would play an episode's what-if. Null if `runTrial` would make none. */
export async function lineUpOfTrial(
  file: string,
  replay: Replay,
  player: string,
  { policies, host }: { policies: string[]; host?: PolicyHost },
): Promise<LineUp | null> {
  const row = lightRowOf(file, replay);
  if (!plays(row, player) || !isComparable(row)) return null;
  try {
    return await lineUpOfWhatIf(replay, { policies: forSeatsOf(row, player)(policies), host });
  } catch (error) {
    if (doesNotApply(error)) return null;
    throw error;
  }
}

/** Tries a change on one episode of a batch. `fork` makes the what-if. */
export const runTrial = async (...trial: Parameters<typeof tryChange>): Promise<Trial> =>
  omit(await tryChange(...trial), ["changed"]);

/** The same, with the what-if itself if one was made. */
export async function tryChange(
  file: string,
  replay: Replay,
  { player, labels }: { player: string; labels?: PolicyLabels },
  fork: (personalise: Personalise) => Promise<Replay>,
): Promise<Trial & { changed?: Replay }> {
  addLabels(replay.episode, labels);
  const before = lightRowOf(file, replay);
  if (!plays(before, player) || !isComparable(before)) return { before, after: null };
  try {
    const changed = await fork(forSeatsOf(before, player));
    const after = lightRowOf(file, changed);
    const isWorse = seatsOf(before, player).some((seat) => after.scores[seat] < before.scores[seat]);
    return { before, changed, after, ...(isWorse && partingOf(replay, changed)) };
  } catch (error) {
    if (doesNotApply(error)) return { before, after: null, problem: error.message };
    throw error;
  }
}
