import { randomUUID } from "node:crypto";
import type { ServerResponse } from "node:http";
import { basename } from "node:path";
import { isEqual } from "es-toolkit";
import type { Replay } from "../../engine/core/replay.ts";
import { LIVE, type LiveStatus } from "../../engine/input/live.ts";
import { LOG_SUFFIX } from "../../engine/policy/log.ts";
import { offerReplay, type Routes } from "../server.ts";

/** A page may still be fetching the version before the previous one. */
const VERSIONS_KEPT = 3;

/** The latest versions, and the pages that wait to hear of the next. */
export class Broadcast {
  readonly routes: Routes = new Map();
  private readonly listeners = new Set<ServerResponse>();
  private readonly served: string[] = [];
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
    this.served.push(url);
    for (const old of this.served.splice(0, this.served.length - VERSIONS_KEPT))
      for (const key of [old, old + LOG_SUFFIX]) this.routes.delete(key);
    const { episode: last, earlier } = this.status;
    this.tell({
      episode: url,
      earlier: last ? { url: last, name: "Previous" } : earlier,
      playing: null,
      error: null,
    });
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
