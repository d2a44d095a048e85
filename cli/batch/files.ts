import { readdirSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../../engine/core/errors.ts";
import { isReplayCandidate } from "../../engine/input/candidates.ts";
import { statsOf } from "../io/input.ts";

export const isFolder = (input: string): boolean => statsOf(input)?.isDirectory() ?? false;

/** The inputs, with each folder replaced by the files in and below it. */
export function expandFolders(inputs: string[]): string[] {
  const files = inputs.flatMap((input) => (isFolder(input) ? filesIn(input) : input));
  if (files.length > 0) return files;
  throw new InputError("empty", `There are no replays in ${inputs.join(" or ")}. Check the folder's name.`);
}

function filesIn(folder: string): string[] {
  let entries;
  try {
    entries = readdirSync(folder, { withFileTypes: true });
  } catch {
    return [folder];
  }
  return entries
    .filter(({ name }) => isReplayCandidate(name))
    .sort((a, b) => (a.name < b.name ? -1 : 1))
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return filesIn(path);
      // A link to a folder could lead in a circle, and a pipe could wait for ever.
      return entry.isFile() || (entry.isSymbolicLink() && (statsOf(path)?.isFile() ?? true)) ? path : [];
    });
}
