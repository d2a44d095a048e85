/** Tells a policy's author the first of each thing that goes wrong, and sums up at the end. The policy log has the rest. */
import type { PolicyOptions } from "../../engine/policy/contract.ts";
import { outlineOf, type Attempt, type Outline } from "../../engine/policy/log.ts";
import { cut } from "../../engine/policy/text.ts";
import { counted, listOf, plainText } from "../../engine/text/prose.ts";
import { clearStatus, note, noteLines } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { withProcesses } from "./processes.ts";

const MOST_ERRORS_TOLD = 3;
const MOST_REJECTIONS_TOLD = 2;
const MOST_FRAMES = 6;
const LONGEST_LINE = 300;

/** Whether a problem is worth telling, and if so notes it. Those that differ only in numbers or quotations are one. */
function isNews(told: Set<string>, most: number, message: string): boolean {
  const gist = message.replace(/\d+/g, "").slice(0, 80);
  if (told.size === most || told.has(gist)) return false;
  told.add(gist);
  return true;
}

/** The frames next to the error, which JavaScript puts first and most other languages last. */
function nearest(stack: string | null): string[] {
  const frames = stack?.split("\n") ?? [];
  return frames.every((frame) => frame.startsWith("at "))
    ? frames.slice(0, MOST_FRAMES)
    : frames.slice(-MOST_FRAMES);
}

const newTotal = () => ({
  failedAttempts: 0,
  lostTurns: 0,
  rejections: 0,
  hasPrinted: false,
  errorsTold: new Set<string>(),
  rejectionsTold: new Set<string>(),
});

export class TroubleSummary {
  /** By policy. */
  private readonly totals = new Map<string, ReturnType<typeof newTotal>>();

  /** `episode` says which of a batch's it is. */
  add(attempts: Outline[], episode?: string): void {
    for (const { policy, turn, alias, attempt, error, rejected, hasPrinted } of attempts) {
      const total = this.totals.get(policy) ?? newTotal();
      this.totals.set(policy, total);
      total.failedAttempts += Number(error !== null);
      total.lostTurns += Number(error !== null && attempt > 1);
      total.rejections += rejected.length;
      total.hasPrinted ||= hasPrinted;

      const where = [policy, episode, `turn ${turn}`, alias].filter(Boolean).join(", ");
      const tell = (message: string) => note(`${where}: ${cut(message, LONGEST_LINE)}`);
      for (const text of rejected) if (isNews(total.rejectionsTold, MOST_REJECTIONS_TOLD, text)) tell(text);
      if (!error || !isNews(total.errorsTold, MOST_ERRORS_TOLD, error.message)) continue;
      tell(error.message);
      for (const frame of nearest(error.stack)) note(`    ${cut(frame, LONGEST_LINE)}`);
    }
  }

  /** Whether a turn was lost or an order rejected. */
  get hasFaults(): boolean {
    return [...this.totals.values()].some(({ lostTurns, rejections }) => lostTurns + rejections > 0);
  }

  /** `log` is where the attempts were written, if anywhere. */
  sumUp(log?: string): void {
    for (const [policy, { failedAttempts, lostTurns, rejections, hasPrinted }] of this.totals) {
      const parts = [
        failedAttempts > 0 && counted(failedAttempts, "failed attempt"),
        lostTurns > 0 && `${counted(lostTurns, "turn")} played by the fallback`,
        rejections > 0 && counted(rejections, "rejection"),
      ].filter((part) => part !== false);
      if (parts.length > 0)
        note(`In all, ${policy} had ${plainText(listOf(parts))}.${log ? ` Each is in ${log}.` : ""}`);
      else if (hasPrinted && log) note(`What ${policy} printed is in ${log}.`);
    }
  }
}

interface Watched {
  timeout?: number;
  /** Whether a policy log will hold what is printed. If not, it goes to the terminal. */
  keepsLog: boolean;
  signal?: AbortSignal;
}

/** Plays one episode for a user who is watching, and for whom a model may take minutes. */
export async function withPolicies<Result>(
  { timeout, keepsLog, signal }: Watched,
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
      summary.add([outlineOf(attempt, alias)]);
    },
  };
  try {
    return {
      result: await withProcesses((host) => job({ ...options, host }), { signal }),
      attempts,
      summary,
    };
  } finally {
    clearStatus();
  }
}
