import { basename } from "node:path";
import { InputError } from "../../engine/core/errors.ts";
import { parseAddress } from "../../engine/input/address.ts";
import { downloadText, type FetchOptions } from "../../engine/input/fetch.ts";
import { terminalText } from "../../engine/text/terminal.ts";
import { labelOf } from "./paths.ts";
import { clearStatus } from "./print.ts";
import { Progress } from "./progress.ts";

export function urlOf(input: string): string {
  const address = parseAddress(input);
  if (address.kind === "url") return address.url;
  throw new InputError(
    "bad-address",
    "A link that holds its episode cannot join a table. View it on its own.",
  );
}

export function withDownloadProgress<T>(
  input: string,
  fetch: (options: FetchOptions) => Promise<T>,
): Promise<T> {
  const progress = new Progress();
  // One line of a terminal must hold it, or it could not be replaced.
  const name = terminalText(basename(labelOf(input))).slice(0, 36);
  return fetch({
    onProgress: (received, total) => progress.show(`Downloading ${name}: ${downloadText(received, total)}`),
  }).finally(clearStatus);
}
