/** A folder that was partly played again holds two versions of a policy under one name. They are never pooled. */
import { countBy, groupBy, uniq } from "es-toolkit";
import { SEATS, unversioned } from "../../core/episode.ts";
import { listText } from "../../text/phrases.ts";
import { counted } from "../../text/prose.ts";
import { asRecorded, playerAt, versionName } from "../rows/identity.ts";
import { seatsOf, WhichPlayer } from "../rows/one-player.ts";
import type { ResultRow } from "../rows/row.ts";

/** The episodes of one side of a comparison, and whose seats they are about, if that was said. */
interface Side {
  rows: ResultRow[];
  player?: string;
}

/** Each player that matters in an episode, with its version. */
function versionsIn(row: ResultRow, player?: string): [name: string, version: string][] {
  const recording = asRecorded(row);
  return (player === undefined ? SEATS : seatsOf(row, player)).flatMap((seat) => {
    const [name, policy] = [playerAt(recording, seat), row.policies[seat]];
    // A league's opponents come in many versions, which is no reason to refuse it.
    const isMeasured = player !== undefined || row.edits[seat].length > 0;
    const versions: [string, string][] = [
      isMeasured && name !== unversioned(name) && recording.digests[seat] === null
        ? [unversioned(name), name]
        : [name, versionName(name, recording.digests[seat])],
    ];
    const hasTaker = policy !== recording.policies[seat] || row.digests[seat] !== recording.digests[seat];
    return hasTaker
      ? [...versions, [`${policy} in a what-if`, versionName(policy, row.digests[seat])]]
      : versions;
  });
}

/**
 * A side's episodes, in one version of each policy. Of several, that is the one that the other side lacks: the rest
 * were left over from it. Throws `InputError` if that does not decide it.
 */
function inOneVersion(batch: Side, other: Side, side: "old" | "new"): ResultRow[] {
  const [here, there] = [batch, other].map(({ rows, player }) => rows.map((row) => versionsIn(row, player)));
  const elsewhere = new Set(there.flat().map(([, version]) => version));
  const stale = new Set<string>();
  for (const entries of Object.values(groupBy(here.flat(), ([name]) => JSON.stringify(name)))) {
    const versions = uniq(entries.map(([, version]) => version));
    if (versions.length === 1) continue;
    const own = versions.filter((version) => !elsewhere.has(version));
    if (own.length !== 1) throw ambiguity(entries[0][0], here, side);
    for (const version of versions) if (version !== own[0]) stale.add(version);
  }
  return batch.rows.filter((_, index) => !here[index].some(([, version]) => stale.has(version)));
}

export function inOneVersionEach(sides: ResultRow[][], players: (string | undefined)[]): ResultRow[][] {
  const [old, next] = sides.map((rows, side) => ({ rows, player: players[side] }));
  return [inOneVersion(old, next, "old"), inOneVersion(next, old, "new")];
}

function ambiguity(name: string, episodes: [string, string][][], side: "old" | "new") {
  const played = episodes.flatMap((seats) =>
    uniq(seats.flatMap(([own, version]) => (own === name ? version : []))),
  );
  const counts = Object.entries(countBy(played, (version) => version));
  const shares = counts.map(([version, count]) => `${version} in ${counted(count, "episode")}`);
  return new WhichPlayer(
    `The ${side} side has ${counts.length} versions of ${JSON.stringify(name)}: ${listText(shares, 6)}.`,
    counts.map(([version]) => version),
    side,
  );
}
