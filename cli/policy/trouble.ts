/** Tells a policy's author the first of each thing that goes wrong, and sums up at the end. The policy log has the rest. */
import type { PolicyOptions } from "../../engine/policy/contract.ts";
import type { Attempt } from "../../engine/policy/log.ts";
import { talliesOf, type Problem, type Tally } from "../../engine/policy/tally.ts";
import { cut } from "../../engine/policy/text.ts";
import { counted, listOf, plainText } from "../../engine/text/prose.ts";
import { clearStatus, note, noteLines } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { withProcesses } from "./processes.ts";

const MOST_TOLD = { error: 3, rejection: 2 };
const MOST_FRAMES = 6;
const LONGEST_LINE = 300;

/** Problems that differ only in their numbers, or in the text that they quote, are one problem. */
const gistOf = ({ message }: Problem): string => message.replace(/\d+/g, "").slice(0, 80);

/** The frames next to the error, which JavaScript puts first and most other languages last. */
function nearest(stack: string | null): string[] {
  const frames = stack?.split("\n") ?? [];
  return frames.every((frame) => frame.startsWith("at "))
    ? frames.slice(0, MOST_FRAMES)
    : frames.slice(-MOST_FRAMES);
}

export class TroubleSummary {
  private readonly totals = new Map<string, Tally>();

  /** `episode` says which of a batch's it is. */
  add(tallies: Tally[], episode?: string): void {
    for (const { policy, problems, ...counts } of tallies) {
      const nothing = { failedAttempts: 0, lostTurns: 0, rejections: 0, printed: false };
      const total = this.totals.get(policy) ?? { policy, problems: [], ...nothing };
      this.totals.set(policy, total);
      for (const key of ["failedAttempts", "lostTurns", "rejections"] as const) total[key] += counts[key];
      total.printed ||= counts.printed;
      for (const problem of problems) {
        const told = total.problems.filter(({ kind }) => kind === problem.kind);
        if (told.length === MOST_TOLD[problem.kind] || told.map(gistOf).includes(gistOf(problem))) continue;
        total.problems.push(problem);
        const where = [policy, episode, problem.where].filter(Boolean).join(", ");
        note(`${where}: ${cut(problem.message, LONGEST_LINE)}`);
        for (const frame of nearest(problem.stack)) note(`    ${cut(frame, LONGEST_LINE)}`);
      }
    }
  }

  /** Whether a turn was lost or an order rejected. */
  get hasFaults(): boolean {
    return [...this.totals.values()].some(({ lostTurns, rejections }) => lostTurns + rejections > 0);
  }

  /** `log` is where the attempts were written, if anywhere. */
  sumUp(log?: string): void {
    for (const { policy, failedAttempts, lostTurns, rejections, printed } of this.totals.values()) {
      const parts = [
        failedAttempts > 0 && counted(failedAttempts, "failed attempt"),
        lostTurns > 0 && `${counted(lostTurns, "turn")} played by the fallback`,
        rejections > 0 && counted(rejections, "rejection"),
      ].filter((part) => part !== false);
      if (parts.length > 0)
        note(`In all, ${policy} had ${plainText(listOf(parts))}.${log ? ` Each is in ${log}.` : ""}`);
      else if (printed && log) note(`What ${policy} printed is in ${log}.`);
    }
  }
}

interface Watched {
  timeout?: number;
  /** Whether a policy log will hold what is printed. If not, it goes to the terminal. */
  keepsLog: boolean;
}

/** Plays one episode for a user who is watching, and for whom a model may take minutes. */
export async function withPolicies<Result>(
  { timeout, keepsLog }: Watched,
  job: (options: PolicyOptions) => Promise<Result>,
): Promise<{ result: Result; attempts: Attempt[]; summary: TroubleSummary }> {
  const [progress, summary] = [new Progress(), new TroubleSummary()];
  const attempts: Attempt[] = [];
  const options: PolicyOptions = {
    timeout,
    onTurn: (turn) => progress.show(`Playing turn ${turn}`),
    onTrouble: () => {},
    onAttempt(attempt, alias) {
      attempts.push(attempt);
      if (!keepsLog && attempt.output !== "") noteLines(attempt.output);
      summary.add(talliesOf([attempt], () => alias));
    },
  };
  try {
    return { result: await withProcesses((host) => job({ ...options, host })), attempts, summary };
  } finally {
    clearStatus();
  }
}
