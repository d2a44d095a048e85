import { basename } from "node:path";
import { parseAddress } from "../../engine/input/address.ts";
import { formatEdit, parseEdit } from "../../engine/core/edit.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { bytesOf, type BatchFile } from "../../engine/input/batch.ts";
import { sharedFolder } from "../../engine/input/folder.ts";
import { isFolder, episodesIn } from "../batch/files.ts";
import { bytesAt, readBytes } from "../io/input.ts";
import { isAddress, labelOf, STANDARD_STREAM, statsOf } from "../io/paths.ts";
import { note, print } from "../io/print.ts";
import { serve, type Routes } from "../server.ts";

interface Options {
  port?: number;
  open: boolean;
  tick?: number;
  unit?: string;
  edit?: string[];
  redecide?: boolean;
  versus?: string;
}

export async function run(inputs: string[], options: Options): Promise<void> {
  const routes: Routes = new Map();
  const isEpisode = inputs.length === 1 && !isFolder(inputs[0]);
  if (!isEpisode && (options.tick ?? options.unit ?? options.edit ?? options.versus) !== undefined) {
    throw badSetting("--tick, --unit, --edit and --versus are about one episode. Name one replay.");
  }
  const params = await (isEpisode ? offerEpisode(inputs[0], options, routes) : offerBatch(inputs, routes));
  const address = (await serve(routes, options.port)) + (params.size > 0 ? `#${params}` : "");
  await print(address);
  note("Serving the viewer. Press Ctrl+C to stop.");
  if (!options.open) return;
  const { default: open } = await import("open");
  const explain = () => note("No browser could be started. Open the address above in one.");
  await open(address).then((browser) => browser.on("error", explain), explain);
}

type Content = () => Promise<Uint8Array>;

function route(routes: Routes, name: string, content: Content): string {
  // Only characters that a browser sends as they are.
  const url = `files/${routes.size}/${basename(name).replace(/[^\w.-]+|^\.+$/g, "_")}`;
  routes.set(url, content);
  return url;
}

/** Two batches have the same names in different folders, and the page shows only the name. */
const nameBelow = (folder: string, path: string) => path.slice(folder.length).replace(/[/\\]/g, "-");

/** Adds the input to `routes`, and returns the parameters that open it. */
async function offerEpisode(
  input: string,
  { tick, unit, edit = [], redecide, versus }: Options,
  routes: Routes,
): Promise<URLSearchParams> {
  const params = isAddress(input) ? parseAddress(input).params : new URLSearchParams();
  const twins = versus !== undefined && basename(versus) === basename(input) && [input, versus].map(labelOf);
  const nameOf = (label: string) => (twins ? nameBelow(sharedFolder(twins), label) : label);
  const offer = async (named: string, urlKey: string, dataKey: string) => {
    const address = isAddress(named) ? parseAddress(named) : null;
    if (address?.kind === "episode") params.set(dataKey, address.data);
    else params.set(urlKey, route(routes, nameOf(labelOf(named)), await contentOf(named)));
  };
  // With no tick, the page would take its user for a spectator, and keep the result back.
  if (tick !== undefined || !params.has("t")) params.set("t", String(tick ?? 0));
  if (unit !== undefined) params.set("unit", unit);
  for (const text of edit) params.append("edit", formatEdit(parseEdit(text)));
  if (redecide) params.set("redecide", "1");
  if (versus !== undefined || edit.length > 0) params.set("layout", "split");
  if (versus !== undefined) await offer(versus, "versus", "versus-episode");
  await offer(input, "replay", "episode");
  return params;
}

async function offerBatch(inputs: string[], routes: Routes): Promise<URLSearchParams> {
  if (inputs.length === 0) return new URLSearchParams();
  const named = new Set(inputs);
  const contentIn = async (file: BatchFile): Promise<Content> => {
    const { from } = file;
    if (file.problem) throw badSetting(file.problem);
    return typeof from === "string" && named.has(from) ? contentOf(from) : () => bytesOf(file, readBytes);
  };
  const batch = [];
  const sources = await episodesIn(inputs);
  const folder = sharedFolder(sources.map(({ name }) => name));
  for (const source of sources) {
    const { name, labels } = source;
    batch.push({ name, url: route(routes, nameBelow(folder, name), await contentIn(source)), labels });
  }
  const list = JSON.stringify(batch);
  routes.set("batch.json", () => Promise.resolve(list));
  return new URLSearchParams({ batch: "batch.json" });
}

/**
 * A file is read at each request, so a reload shows its latest state. Anything else is read once, now, and a
 * URL here and not by the page, so that its server's CORS rules do not matter.
 */
async function contentOf(input: string): Promise<Content> {
  if (input !== STANDARD_STREAM && statsOf(input)?.isFile()) return () => readBytes(input);
  const bytes = await bytesAt(input);
  return () => Promise.resolve(bytes);
}
