import type { Remote } from "comlink";
import { noop } from "es-toolkit";
import { InputError } from "../core/errors.ts";
import type { Episode } from "../core/episode.ts";
import type { JobArguments, JobName, JobProgress, JobResult } from "./jobs.ts";
import type { KeyedEpisode } from "./replay-jobs.ts";
import type { Runner, Slice } from "./runner.ts";

/** A thread that has started, and how to end it. */
export interface Connection {
  runner: Remote<Runner>;
  end?: () => unknown;
  /** Hears of a job's error before its caller does, in case it is the thread that is at fault. */
  onError?: (error: unknown) => void;
}

/**
 * A platform's way to start a thread. If the thread dies, it calls `onDeath`, and its jobs begin again on the next
 * one that it starts. With a `cause`, the oldest job is to blame, and fails instead.
 */
export type Start = (onDeath: (cause?: Error) => void) => Connection | Promise<Connection>;

interface JobOptions<Name extends JobName> {
  signal?: AbortSignal;
  onProgress?: (progress: JobProgress<Name>[]) => void;
}

class Restart extends Error {}

let nextId = 0;

export const keyed = (episode: Episode): KeyedEpisode => ({ key: nextId++, episode });

/** Runs jobs on one thread, which starts when it is first needed. */
export class Thread {
  private readonly start: Start;
  private connection: Promise<Connection> | undefined;
  private readonly waiting = new Set<(error: Error) => void>();
  private closed = false;

  constructor(start: Start) {
    this.start = start;
  }

  async run<Name extends JobName>(
    name: Name,
    args: JobArguments<Name>,
    { signal, onProgress }: JobOptions<Name> = {},
  ): Promise<JobResult<Name>> {
    // Jobs are deterministic, so one that begins again can skip what it has already reported.
    for (let reported = 0; ;) {
      const id = nextId++;
      try {
        let slice = await this.call((runner) => runner.start(id, name, args));
        for (let seen = 0; ; slice = await this.call((runner) => runner.advance(id))) {
          if (signal?.aborted) await this.call((runner) => runner.stop(id));
          signal?.throwIfAborted();
          const { progress, end } = slice;
          const fresh = progress.slice(Math.max(0, reported - seen));
          seen += progress.length;
          reported += fresh.length;
          if (fresh.length > 0) onProgress?.(fresh as JobProgress<Name>[]);
          if (!end) continue;
          if ("code" in end) throw new InputError(end.code, end.message);
          return end.result as JobResult<Name>;
        }
      } catch (error) {
        if (!(error instanceof Restart)) throw error;
      }
    }
  }

  /** Lets a thread that has done its jobs end in good order what they left running. */
  async finish(): Promise<void> {
    const end = this.connection && (await this.call((runner) => runner.finish()))?.end;
    if (end && "code" in end) throw new InputError(end.code, end.message);
  }

  /** Ends the thread for good. Its jobs fail. */
  async close(): Promise<void> {
    this.closed = true;
    await this.disconnect();
  }

  private async call<T extends Slice | void>(ask: (runner: Remote<Runner>) => Promise<T>): Promise<T> {
    if (this.closed) throw new Error("The job was stopped.");
    const connection: Promise<Connection> = (this.connection ??= Promise.resolve().then(() =>
      this.start((cause) => void (this.connection === connection && this.disconnect(cause))),
    ));
    return new Promise((resolve, reject) => {
      this.waiting.add(reject);
      connection
        .then(({ runner, onError }) =>
          ask(runner).catch((error) => {
            onError?.(error);
            throw error;
          }),
        )
        .finally(() => this.waiting.delete(reject))
        .then(resolve, reject);
    });
  }

  private async disconnect(cause?: Error): Promise<void> {
    const { connection } = this;
    this.connection = undefined;
    [...this.waiting].forEach((reject, index) => reject((index === 0 && cause) || new Restart()));
    this.waiting.clear();
    await connection?.then(({ end }) => end?.(), noop);
  }
}
