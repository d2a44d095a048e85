import { isEqual } from "es-toolkit";
import { createStore } from "zustand";
import { messageOf } from "../../../engine/core/errors.ts";
import type { JobArguments, JobName, JobProgress, JobResult } from "../../../engine/jobs/jobs.ts";
import type { KeyedEpisode } from "../../../engine/jobs/replay-jobs.ts";
import { tell } from "../page.ts";
import { slowThread } from "./threads.ts";

/** What a job takes after the replay that it works on. */
export type TaskOptions<Name extends JobName> =
  JobArguments<Name> extends [KeyedEpisode, ...infer Rest] ? Rest : never;

interface TaskState<Name extends JobName> {
  status: "idle" | "running" | "done" | "cancelled";
  options: TaskOptions<Name> | null;
  /** All that the job has yielded so far, but for nulls. */
  steps: NonNullable<JobProgress<Name>>[];
  result?: JobResult<Name>;
}

/** A long job on one replay, and what it has found so far. It outlasts the panel that asked for it. */
export class Task<Name extends JobName> {
  readonly store = createStore<TaskState<Name>>(() => ({ status: "idle", options: null, steps: [] }));
  private readonly name: Name;
  private readonly episode: KeyedEpisode;
  private running = new AbortController();
  private run = Promise.resolve();

  constructor(name: Name, episode: KeyedEpisode, lifetime: AbortSignal) {
    this.name = name;
    this.episode = episode;
    lifetime.addEventListener("abort", () => this.running.abort());
  }

  /** Starts the job, unless it has been started with these options. */
  need(...options: TaskOptions<Name>): void {
    if (!isEqual(options, this.store.getState().options)) void this.start(...options);
  }

  /** The job's result with these options, from a run that may have begun already. Undefined if it is stopped first. */
  async finished(...options: TaskOptions<Name>): Promise<JobResult<Name> | undefined> {
    const { status } = this.store.getState();
    if (status === "cancelled" || status === "idle") this.reset();
    this.need(...options);
    await this.run;
    const state = this.store.getState();
    return isEqual(state.options, options) ? state.result : undefined;
  }

  start(...options: TaskOptions<Name>): Promise<void> {
    return (this.run = this.work(options));
  }

  private async work(options: TaskOptions<Name>): Promise<void> {
    this.running.abort();
    const { signal } = (this.running = new AbortController());
    const set = this.store.setState;
    set({ status: "running", options, steps: [] }, true);
    const onProgress = (progress: JobProgress<Name>[]) => {
      const fresh = progress.filter((step): step is NonNullable<typeof step> => step !== null);
      if (fresh.length > 0) set(({ steps }) => ({ steps: [...steps, ...fresh] }));
    };
    try {
      const args = [this.episode, ...options] as unknown as JobArguments<Name>;
      set({ result: await slowThread.run(this.name, args, { signal, onProgress }), status: "done" });
    } catch (error) {
      if (signal.aborted) return;
      set({ status: "idle" });
      tell(`Re-simulating failed: ${messageOf(error)}`, "error");
    }
  }

  reset(): void {
    this.running.abort();
    this.store.setState(this.store.getInitialState(), true);
  }

  cancel = (): void => {
    this.running.abort();
    this.store.setState({ status: "cancelled" });
  };
}
