import { randomUUID } from "node:crypto";
import { chmodSync, chownSync, renameSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "es-toolkit";
import { targetOf } from "./paths.ts";

/**
 * Writes every file whole, or leaves them all as they were. The libraries for this take a short write for a whole
 * one, and a disk that fills makes short writes. It is synchronous, so no signal is heard half way.
 */
export function replaceFiles(files: Map<string, string | Uint8Array>): void {
  const drafts = new Map<string, string>();
  try {
    for (const [path, data] of files) {
      const old = statSync(path, { throwIfNoEntry: false });
      const target = targetOf(path);
      // Hidden, so that one left by a crash is not read as an episode.
      const draft = join(dirname(target), `.signalbox-${randomUUID()}`);
      drafts.set(draft, target);
      writeFileSync(draft, data, { mode: old?.mode, flush: old !== undefined });
      if (!old) continue;
      // Only the superuser may give a file away, and some disks have no owners or modes.
      attempt(() => chownSync(draft, old.uid, old.gid));
      attempt(() => chmodSync(draft, old.mode));
    }
    for (const [draft, target] of drafts) renameSync(draft, target);
  } catch (error) {
    for (const draft of drafts.keys()) attempt(() => rmSync(draft));
    throw error;
  }
}
