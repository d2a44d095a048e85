import { median } from "es-toolkit";
import { spawnSync } from "node:child_process";
import { Bench } from "tinybench";
import { table } from "../engine/text/markdown.ts";

/** The median time of `task`, once warm. */
export async function warmMs(task: () => unknown, time = 400): Promise<number> {
  const bench = new Bench({ time, iterations: 3, warmupTime: time, warmupIterations: 2, throws: true });
  const [{ result }] = await bench.add("task", task).run();
  if (result.state !== "completed") throw new Error(`A timing ended as ${result.state}.`);
  return result.latency.p50;
}

export async function medianOf(runs: number, sample: () => number | Promise<number>): Promise<number> {
  const samples = [];
  while (samples.length < runs) samples.push(await sample());
  return median(samples);
}

export async function elapsedMs(task: () => unknown): Promise<number> {
  const start = performance.now();
  await task();
  return performance.now() - start;
}

const REPORT_PEAK = `data:text/javascript,import { isMainThread } from "node:worker_threads";
  process.on("exit", () => isMainThread && console.error("peak", process.resourceUsage().maxRSS))`;

/** Runs Node afresh, and gives its time, its peak resident memory and what it printed. */
export function inNewProcess(...args: string[]): { ms: number; megabytes: number; output: string } {
  const start = performance.now();
  // By way of a shell, since a process's peak starts at that of the one it was forked from.
  const shell = ["-c", '"$@"; exit', "sh", process.execPath, "--import", REPORT_PEAK, ...args];
  const { status, stdout, stderr } = spawnSync("sh", shell, {
    encoding: "utf8",
    maxBuffer: Infinity,
  });
  if (status !== 0) throw new Error(`${args.join(" ")} failed: ${stderr}`);
  return {
    ms: performance.now() - start,
    megabytes: Number(/peak (\d+)/.exec(stderr)?.[1]) / 1024,
    output: stdout,
  };
}

const figure = (value: number) => (value >= 100 ? value.toFixed(0) : value.toPrecision(value >= 10 ? 3 : 2));
export const ms = (value: number): string => `${figure(value)} ms`;
export const times = (ratio: number): string => `${figure(ratio)}×`;
export const megabytes = (value: number): string => `${figure(value)} MB`;

/** Prints one Markdown table, with a row for each of `items`. */
export async function report<T>(
  title: string,
  header: string[],
  items: T[],
  row: (item: T) => Promise<string[]> | string[],
) {
  const rows = [];
  for (const item of items) rows.push(await row(item));
  if (rows.length > 0) console.log(`\n### ${title}\n\n${table(header, rows)}`);
}
