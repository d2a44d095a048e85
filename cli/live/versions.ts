import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { basename } from "node:path";
import { isEqual } from "es-toolkit";
import type { Replay } from "../../engine/core/replay.ts";
import { LIVE, type LiveStatus } from "../../engine/input/live.ts";
import { offerReplay, type Routes } from "../server.ts";

/** The latest versions, and the pages that wait to hear of the next. */
export class Versions {
  readonly routes: Routes = new Map();
  private readonly listeners = new Set<ServerResponse>();
  /** The latest version's file. */
  private latest: Uint8Array | undefined;
  private status: LiveStatus;

  constructor(scripts: string[]) {
    this.status = {
      watched: scripts.map((path) => basename(path)),
      episode: null,
      earlier: null,
      playing: null,
      error: null,
    };
    this.routes.set(LIVE, (response) => {
      response
        .setHeader("Content-Type", "text/event-stream")
        .on("close", () => this.listeners.delete(response));
      this.listeners.add(response);
      this.send(response);
      return Promise.resolve(null);
    });
  }

  startFrom(name: string, recording: Uint8Array): void {
    const url = offerReplay(this.routes, "files", "recording.replay", {
      content: () => Promise.resolve(recording),
    });
    this.tell({ earlier: { url, name } });
  }

  show(path: string | undefined, { game, episode }: Replay, file: Uint8Array, log: Uint8Array): void {
    // A page may outlast the command, so no URL is ever used twice.
    const url = offerReplay(
      this.routes,
      `versions/${randomUUID().slice(0, 8)}`,
      path ?? `${game}-${episode.seed}.replay`,
      {
        content: () => Promise.resolve(file),
        log: () => () => Promise.resolve(log),
        path,
      },
    );
    const { episode: last, earlier: before } = this.status;
    // Saving the same again must not cost the user their previous version.
    const isRepeat = this.latest && Buffer.compare(file, this.latest) === 0;
    const earlier = last && !isRepeat ? { url: last, name: "Previous" } : before;
    this.latest = file;
    // A page may still be fetching what it last heard of.
    const wanted = [url, earlier?.url, last, before?.url];
    for (const key of this.routes.keys())
      if (key !== LIVE && !wanted.some((kept) => kept && key.startsWith(kept))) this.routes.delete(key);
    this.tell({ episode: url, earlier, playing: null, error: null });
  }

  tell(changes: Partial<LiveStatus>): void {
    const before = this.status;
    this.status = { ...before, ...changes };
    if (!isEqual(before, this.status)) for (const listener of this.listeners) this.send(listener);
  }

  private send(listener: ServerResponse): void {
    listener.write(`retry: 1000\ndata: ${JSON.stringify(this.status)}\n\n`);
  }
}
