import { basename } from "node:path";
import { parseAddress } from "../../engine/input/address.ts";
import { fetchReplay } from "../../engine/input/fetch.ts";
import { InputError } from "../../engine/core/errors.ts";
import { expandFolders, isFolder } from "../batch/files.ts";
import { isAddress, labelOf, readBytes, STANDARD_STREAM, statsOf } from "../io/input.ts";
import { note, print } from "../io/print.ts";
import { serve, type Routes } from "../server.ts";

export async function run(inputs: string[], options: { port?: number; open: boolean }): Promise<void> {
  const routes: Routes = new Map();
  const fragment = inputs.length === 0 ? "" : `#${(await offer(inputs, routes)).toString()}`;
  const address = (await serve(routes, options.port)) + fragment;
  await print(address);
  note("Serving the viewer. Press Ctrl+C to stop.");
  if (!options.open) return;
  const { default: open } = await import("open");
  const explain = () => note("No browser could be started. Open the address above in one.");
  await open(address).then((browser) => browser.on("error", explain), explain);
}

/** Adds the inputs to `routes`, and returns the parameters that open them. */
async function offer(inputs: string[], routes: Routes): Promise<URLSearchParams> {
  const route = async (input: string, isNamed: boolean) => {
    // Only characters that a browser sends as they are.
    const url = `files/${routes.size}/${basename(labelOf(input)).replace(/[^\w.-]+|^\.+$/g, "_")}`;
    routes.set(url, isNamed ? await contentOf(input) : () => readBytes(input));
    return url;
  };

  if (inputs.length === 1 && !isFolder(inputs[0])) {
    const address = isAddress(inputs[0]) ? parseAddress(inputs[0]) : null;
    const source =
      address?.kind === "episode" ? ["episode", address.data] : ["replay", await route(inputs[0], true)];
    return new URLSearchParams([...(address?.params ?? []), source]);
  }

  const named = new Set(inputs);
  const batch: { name: string; url: string }[] = [];
  for (const file of expandFolders(inputs))
    batch.push({ name: labelOf(file), url: await route(file, named.has(file)) });
  routes.set("batch.json", () => Promise.resolve(JSON.stringify(batch)));
  return new URLSearchParams({ batch: "batch.json" });
}

/** A file is read at each request, so a reload shows its latest state. Anything else is read once, now. */
async function contentOf(input: string): Promise<() => Promise<Uint8Array>> {
  if (input !== STANDARD_STREAM && statsOf(input)?.isFile()) return () => readBytes(input);
  const bytes = await (isAddress(input) ? download(input) : readBytes(input));
  return () => Promise.resolve(bytes);
}

/** Fetched here and not by the page, so that the server's CORS rules do not matter. */
function download(input: string): Promise<Uint8Array> {
  const address = parseAddress(input);
  if (address.kind === "url") return fetchReplay(address.url);
  throw new InputError(
    "bad-address",
    "A link that holds its episode cannot join a table. View it on its own.",
  );
}
