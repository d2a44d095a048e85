/** A folder that was partly played again holds two versions of a policy under one name. They are never pooled. */
import { countBy, groupBy, intersection, uniq } from "es-toolkit";
import { SEATS, unversioned } from "../../core/episode.ts";
import { listText } from "../../text/phrases.ts";
import { counted } from "../../text/prose.ts";
import { asRecorded, isForgotten, playerAt, versionName } from "../rows/identity.ts";
import { seatsOf, WhichPlayer } from "../rows/one-player.ts";
import type { ResultRow } from "../rows/row.ts";
import { policiesOwnTo } from "./pairing.ts";

type Version = [name: string, version: string];

/** Each player that matters in an episode, with its version. */
function versionsIn(row: ResultRow, player: string | undefined, changed: string[]): Version[] {
  const recording = asRecorded(row);
  return (player === undefined ? SEATS : seatsOf(row, player)).flatMap((seat) => {
    const [policy, digest] = [row.policies[seat], recording.digests[seat]];
    const hasTaker = policy !== recording.policies[seat] || row.digests[seat] !== digest;
    const name = hasTaker ? recording.policies[seat] : playerAt(row, seat);
    const family = unversioned(name);
    // A league's opponents come in many versions, which is no reason to refuse it.
    const isMeasured = player !== undefined || row.edits[seat].length > 0 || changed.includes(family);
    const versions: Version[] = [];
    if (isMeasured && name !== family) versions.push([family, name]);
    if (!isForgotten(row, seat)) versions.push([name, versionName(name, digest)]);
    if (hasTaker) versions.push([`${policy} in a what-if`, versionName(policy, row.digests[seat])]);
    return versions;
  });
}

/**
 * Which of a side's episodes to keep, so as to have one version of each policy. Of several, that is the one that the
 * other side lacks: the rest were left over from it. Throws `InputError` if that does not decide it.
 */
function inOneVersion(here: Version[][], there: Version[][], side: "old" | "new"): boolean[] {
  const elsewhere = new Set(there.flat().map(([, version]) => version));
  const stale = new Set<string>();
  const isKept = (episode: Version[]) => !episode.some(([, version]) => stale.has(version));
  for (const entries of Object.values(groupBy(here.flat(), ([name]) => JSON.stringify(name)))) {
    const versions = uniq(entries.map(([, version]) => version));
    if (versions.length === 1) continue;
    const own = versions.filter((version) => !elsewhere.has(version));
    for (const version of versions) if (version !== own[0]) stale.add(version);
    // Two versions that play in the same episodes leave none.
    if (own.length !== 1 || !here.some(isKept)) throw ambiguity(entries[0][0], here, side);
  }
  return here.map(isKept);
}

/** The labels, without their versions, that both sides have and that one has in a version of its own. */
function changedFamilies(sides: ResultRow[][]): string[] {
  return sides.flatMap((rows, side) => {
    const others = sides[1 - side];
    const elsewhere = others.flatMap(({ policies }) => policies.map(unversioned));
    return intersection(policiesOwnTo(rows, others).map(unversioned), elsewhere);
  });
}

/** Both lists are old and then new. A side's player is the one that was asked for, if any. */
export function inOneVersionEach(sides: ResultRow[][], players: (string | undefined)[]): ResultRow[][] {
  const changed = changedFamilies(sides);
  const [old, next] = sides.map((rows, side) => rows.map((row) => versionsIn(row, players[side], changed)));
  const kept = [inOneVersion(old, next, "old"), inOneVersion(next, old, "new")];
  return sides.map((rows, side) => rows.filter((_, index) => kept[side][index]));
}

function ambiguity(name: string, episodes: Version[][], side: "old" | "new") {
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
