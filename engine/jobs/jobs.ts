import { batchJobs } from "./batch-jobs.ts";
import type { Platform } from "./platform.ts";
import { policyJobs } from "./policy-jobs.ts";
import { replayJobs } from "./replay-jobs.ts";

/**
 * All that a thread can be asked to do, for the page and the command. A job takes and gives plain data. One that
 * gives a generator is run a slice at a time, so that it can report and be stopped.
 */
export const jobsOn = (platform: Platform) => ({
  ...replayJobs(platform),
  ...batchJobs(platform),
  ...policyJobs(platform),
});

type Jobs = ReturnType<typeof jobsOn>;
export type JobName = keyof Jobs;
export type JobArguments<Name extends JobName> = Parameters<Jobs[Name]>;

type Given<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;
type ProgressOf<Work> = Work extends Generator<infer Progress, unknown> ? Progress : never;
type ResultOf<Work> = Work extends Generator<unknown, infer Result> ? Result : Work;
export type JobProgress<Name extends JobName> = ProgressOf<Given<Name>>;
export type JobResult<Name extends JobName> = ResultOf<Given<Name>>;
