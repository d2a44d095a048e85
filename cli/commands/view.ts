import { basename } from "node:path";
import { parseAddress } from "../../engine/input/address.ts";
import { formatEdit, parseEdit } from "../../engine/core/edit.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { addLabels } from "../../engine/core/provenance.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { findSeats } from "../../engine/core/seats.ts";
import { bytesOf, type BatchFile } from "../../engine/input/batch.ts";
import { sharedFolder } from "../../engine/input/folder.ts";
import { openReplay } from "../../engine/open.ts";
import { startOfPlayedTurn } from "../../engine/report/episode/decision.ts";
import { isFolder, episodesIn, labelsOf } from "../batch/files.ts";
import { bytesAt, readBytes } from "../io/input.ts";
import { openInput } from "../open-input.ts";
import { isAddress, labelOf, STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { logInArchive, logOnDisk } from "../io/policy-log.ts";
import { offerReplay, showViewer, type Routes, type ServedReplay, type ServerOptions } from "../server.ts";

interface Options extends ServerOptions {
  tick?: number;
  turn?: number;
  seat?: string;
  unit?: string;
  edit?: string[];
  redecide?: boolean;
  versus?: string;
}

const ABOUT_AN_EPISODE = ["tick", "turn", "seat", "unit", "edit", "versus"] as const;

export async function run(inputs: string[], options: Options): Promise<void> {
  const routes: Routes = new Map();
  const isEpisode = inputs.length === 1 && !(await isFolder(inputs[0]));
  const misplaced = ABOUT_AN_EPISODE.find((name) => options[name] !== undefined);
  if (!isEpisode && misplaced) throw badSetting(`--${misplaced} is about one episode. Name one replay.`);
  const params = await (isEpisode ? offerEpisode(inputs[0], options, routes) : offerBatch(inputs, routes));
  await showViewer(routes, params, options);
}

const route = (routes: Routes, name: string, served: ServedReplay): string =>
  offerReplay(routes, `files/${routes.size}`, name, served);

/** Two batches have the same names in different folders, and the page shows only the name. */
const nameBelow = (folder: string, path: string) => path.slice(folder.length).replace(/[/\\]/g, "-");

/** Adds the input to `routes`, and returns the parameters that open it. */
async function offerEpisode(
  input: string,
  { tick, turn, seat, unit, edit = [], redecide, versus }: Options,
  routes: Routes,
): Promise<URLSearchParams> {
  const params = isAddress(input) ? parseAddress(input).params : new URLSearchParams();
  const twins = versus !== undefined && basename(versus) === basename(input) && [input, versus].map(labelOf);
  const nameOf = (label: string) => (twins ? nameBelow(sharedFolder(twins), label) : label);
  const [first, second] = [await offered(input), versus === undefined ? undefined : await offered(versus)];
  const offer = (named: string, episode: ServedReplay | string, urlKey: string, dataKey: string) =>
    typeof episode === "string"
      ? params.set(dataKey, episode)
      : params.set(urlKey, route(routes, nameOf(labelOf(named)), episode));
  // With no tick, two episodes open where they part, and one would play as for a spectator.
  if (tick !== undefined || !(params.has("t") || second)) params.set("t", String(tick ?? 0));
  if (second && !params.has("panel")) params.set("panel", "what-if");
  if (turn !== undefined || seat !== undefined) {
    const replay =
      typeof first === "string" ? (await openInput(input)).replay : await openReplay(await first.content());
    if (typeof first !== "string") addLabels(replay.episode, first.labels);
    for (const [key, value] of decisionParams(replay, turn, seat)) params.set(key, value);
  }
  if (unit !== undefined) params.set("unit", unit);
  for (const text of edit) params.append("edit", formatEdit(parseEdit(text)));
  if (redecide) params.set("redecide", "1");
  if (versus !== undefined || edit.length > 0) params.set("layout", "split");
  if (second) offer(versus!, second, "versus", "versus-episode");
  offer(input, first, "replay", "episode");
  return params;
}

/** A link that holds its episode is passed on as its data. */
async function offered(input: string): Promise<ServedReplay | string> {
  const address = isAddress(input) ? parseAddress(input) : null;
  return address?.kind === "episode"
    ? address.data
    : { ...(await servedFrom(input)), labels: await labelsOf(input) };
}

/** The parameters that open the Turn panel at a turn, and make a seat the user's. */
function decisionParams(replay: Replay, turn?: number, seat?: string) {
  const params = new URLSearchParams();
  // The page has one seat for its user, so of a player's several it takes the first.
  const chosen = seat === undefined ? null : findSeats(replay.episode, seat)[0];
  if (chosen !== null) params.set("seat", replay.episode.seats[chosen].alias);
  if (turn === undefined) return params;
  params.set("t", String(startOfPlayedTurn(replay, turn)));
  params.set("panel", "turn");
  if (chosen !== null) params.set("turn-seat", String(chosen));
  return params;
}

async function offerBatch(inputs: string[], routes: Routes): Promise<URLSearchParams> {
  if (inputs.length === 0) return new URLSearchParams();
  const named = new Set(inputs);
  const contentIn = async (file: BatchFile): Promise<ServedReplay> => {
    const { name, from, log } = file;
    if (file.problem) throw badSetting(file.problem);
    if (typeof from === "string" && named.has(from)) return servedFrom(from);
    const reading = (read: BatchFile) => () => bytesOf(read, bytesAt);
    const logOf = () => (typeof from === "string" ? logOnDisk(from) : log && reading(log));
    return { content: reading(file), log: logOf, path: name };
  };
  const batch = [];
  const episodes = await episodesIn(inputs);
  const folder = sharedFolder(episodes.map(({ name }) => name));
  for (const episode of episodes) {
    const { name, labels } = episode;
    batch.push({
      name,
      url: route(routes, nameBelow(folder, name), { ...(await contentIn(episode)), labels }),
      labels,
    });
  }
  const list = JSON.stringify(batch);
  routes.set("batch.json", () => Promise.resolve(list));
  return new URLSearchParams({ batch: "batch.json" });
}

/**
 * A file is read at each request, so a reload shows its latest state. Anything else is read once, now, and a
 * URL here and not by the page, so that its server's CORS rules do not matter.
 */
async function servedFrom(input: string): Promise<ServedReplay> {
  if (input !== STANDARD_STREAM && statsOf(input)?.isFile()) {
    return { content: () => readBytes(input), log: () => logOnDisk(input), path: input };
  }
  const bytes = await bytesAt(input);
  const log = await logInArchive(input);
  return { content: () => Promise.resolve(bytes), log: () => log };
}
