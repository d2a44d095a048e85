import { compact, isEqual } from "es-toolkit";
import * as v from "valibot";
import { SEATS, type PolicyLabels } from "../core/episode.ts";
import { GAMES } from "../games/index.ts";
import { logNamesOf } from "../policy/log.ts";
import { decodeText } from "../text/decode.ts";
import { inflate } from "./inflate.ts";

/** What an index says of one file. */
export interface Listing {
  labels?: PolicyLabels;
  /** Whether it lists the file, but names none of its policies. */
  unlabelled?: boolean;
}

/** A file of a folder, by its path. */
interface Named {
  name: string;
}

type Reader<File> = (file: File) => Promise<Uint8Array>;

export const INDEX_NAME = "index.json";
/** `signalbox view` tells the page a replay's labels in this header, as a query with one `label` a seat. */
export const LABELS_HEADER = "Signalbox-Labels";
export const DAMAGED_INDEX =
  "This index is damaged, so its replays are known by their accounts' names, not their policies. Mend it, or download it again.";
export const UNLABELLED_INDEX =
  "index.json names no policies, so players are accounts, whichever version played. To compare versions, download one folder each: `coworld replays --policy POLICY --download-dir FOLDER`.";
const LITTER = /(^|[/\\])(\.[^./\\]|\.\.[^/\\]|__MACOSX([/\\]|$)|(Thumbs\.db|desktop\.ini)$)/i;
/** What the platform's downloads and a local run leave beside their replays. */
const COMPANION = /^((index|config|results|player_failure|download)\.json|manifest\.jsonl|.*\.log)$/i;

/** Hidden files and an operating system's own, which are not worth listing. */
export const isLitter = (path: string): boolean => LITTER.test(path);

/**
 * The files that are not litter. If all are in hidden folders, as in an archive of `.runs`, then those folders are
 * what was meant.
 */
export function withoutLitter<File extends Named>(files: File[]): File[] {
  const candidates = files.filter(({ name }) => !isLitter(baseOf(name)) && !/(^|\/)__MACOSX\//.test(name));
  const lastHiddenIn = (path: string) => path.split(/[/\\]/).findLastIndex(isLitter);
  const depth = candidates.reduce((least, { name }) => Math.min(least, lastHiddenIn(name)), Infinity);
  return candidates.filter(({ name }) => lastHiddenIn(name) === depth);
}

const baseOf = (path: string) => path.replace(/^.*[/\\]/s, "");
const folderOf = (path: string) => path.slice(0, path.length - baseOf(path).length);
/** The platform's command may have taken a suffix off, a user may have put one on, and macOS spells accents apart. */
const stemOf = (path: string) =>
  baseOf(path)
    .replace(/\.(gz|z)$/, "")
    .normalize();

/** The episodes among a folder's files, each with the labels that an index gives its seats. A damaged index is listed too. */
export async function episodesAmong<File extends Named>(
  files: File[],
  read: Reader<File>,
): Promise<(File & Listing & { log?: File; problem?: string })[]> {
  const artefacts = new Set(
    files.flatMap(({ name }) => (baseOf(name) === "download.json" ? folderOf(name) : [])),
  );
  const mayBeCompanion = (path: string) =>
    COMPANION.test(stemOf(path)) ||
    (!/(^|\.)replay(\.|$)/i.test(baseOf(path)) &&
      (artefacts.has(folderOf(path)) || /(^|[/\\])logs[/\\]/.test(path)));

  const indexes = new Map<string, PolicyIndex>();
  const episodes: (File & { problem?: string })[] = [];
  for (const file of files) {
    // A name raises only a suspicion, since a replay may be saved under any.
    if (!mayBeCompanion(file.name) || (await isReplay(() => read(file)))) episodes.push(file);
    else if (stemOf(file.name) === INDEX_NAME) {
      const index = await readIndex(() => read(file));
      if (index) indexes.set(folderOf(file.name), index);
      else episodes.push({ ...file, problem: DAMAGED_INDEX });
    }
  }

  const listingOf = (path: string, folder = folderOf(path)): Listing | undefined =>
    indexes.get(folder)?.(path) ??
    (folder === "" ? undefined : listingOf(path, folderOf(folder.slice(0, -1))));
  const byPath = new Map(files.map((file) => [file.name, file]));
  const logOf = (path: string) =>
    logNamesOf(path)
      .map((name) => byPath.get(name))
      .find(Boolean);
  return episodes.map((file) => ({ ...file, ...listingOf(file.name), log: logOf(file.name) }));
}

/** None, if the file cannot be read. */
const plainBytes = (read: () => Promise<Uint8Array>): Promise<Uint8Array> =>
  read()
    .then(inflate)
    .catch(() => new Uint8Array());

async function isReplay(read: () => Promise<Uint8Array>): Promise<boolean> {
  const plain = await plainBytes(read);
  return plain.length > 0 && GAMES.some((game) => game.claims(plain));
}

const text = v.fallback(v.string(), "");
const participant = v.object({
  position: v.union([v.number(), v.pipe(v.string(), v.digits(), v.toNumber())]),
  label: text,
  policy_name: text,
  version: v.nullish(v.union([v.number(), v.string()])),
});
const entry = v.object({
  local_path: text,
  episode_request_id: text,
  participants: v.nullish(v.array(v.fallback(v.nullable(participant), null)), []),
});
/** JSON of another shape is some other program's index. */
const indexShape = v.pipe(
  v.string(),
  v.parseJson(),
  v.fallback(v.array(v.fallback(v.nullable(entry), null)), []),
);

type PolicyIndex = (path: string) => Listing | undefined;

/** Null if it is damaged. Its paths are those of the computer that downloaded it, so files are matched by how those end. */
export async function readIndex(read: () => Promise<Uint8Array>): Promise<PolicyIndex | null> {
  const index = v.safeParse(indexShape, decodeText(await plainBytes(read)));
  if (!index.success) return null;
  // Null for an ending that entries with different labels share.
  const byEnding = new Map<string, Listing | null>();
  for (const listed of compact(index.output)) {
    const labels = SEATS.map((seat) => labelOf(listed.participants.find((one) => one?.position === seat)));
    const listing = labels.some(Boolean) ? { labels } : { unlabelled: true };
    for (const ending of endingsOf(listed.local_path || `${listed.episode_request_id}.replay`))
      byEnding.set(ending, byEnding.has(ending) && !isEqual(byEnding.get(ending), listing) ? null : listing);
  }
  return (path) => compact(endingsOf(path).map((ending) => byEnding.get(ending))).at(0);
}

/** A file's name, alone and with the folder that it is in. */
const endingsOf = (path: string) => [stemOf(path), `${baseOf(folderOf(path).slice(0, -1))}/${stemOf(path)}`];

function labelOf(one: v.InferOutput<typeof participant> | null | undefined): string | null {
  return one?.label || (one?.policy_name && `${one.policy_name}:v${one.version ?? "?"}`) || null;
}

/** The folder that all the paths are in, with its last separator, or "". */
export function sharedFolder(paths: Iterable<string>): string {
  let shared: string | undefined;
  for (const path of paths) {
    shared ??= folderOf(path);
    while (!path.startsWith(shared)) shared = folderOf(shared.slice(0, -1));
  }
  return shared ?? "";
}
