/** Tells a policy's author what goes wrong as it happens, without burying them, and sums it up at the end. */
import { BroadcastChannel, receiveMessageOnPort } from "node:worker_threads";
import { troubleLine } from "../../engine/policy/asking.ts";
import type { PolicyOptions, Trouble } from "../../engine/policy/contract.ts";
import { counted, listOf, plainText } from "../../engine/text/prose.ts";
import { clearStatus, note } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { withProcesses } from "./processes.ts";

const MOST_REPEATS = 3;
const MOST_NOTES_OF_A_KIND = 12;
const CHANNEL = "signalbox-trouble";

/** `file` says which episode of a folder it is. */
type Report = Trouble & { file?: string };

class TroubleLog {
  private readonly counts = new Map<string, Record<Trouble["kind"], number>>();
  private readonly listed: Trouble[] = [];

  add(trouble: Report): void {
    const { policy, kind, text, file } = trouble;
    const counts = this.counts.get(policy) ?? { "failed-attempt": 0, fallback: 0, rejected: 0 };
    this.counts.set(policy, counts);
    counts[kind]++;
    const alike = this.listed.filter((other) => other.policy === policy && other.kind === kind);
    const repeats = alike.filter((other) => plainText(other.text) === plainText(text));
    if (alike.length === MOST_NOTES_OF_A_KIND || repeats.length === MOST_REPEATS) return;
    this.listed.push(trouble);
    note((file ? `${file}: ` : "") + troubleLine(trouble));
  }

  sumUp(): void {
    for (const [policy, counts] of this.counts) {
      const parts = [
        counts["failed-attempt"] > 0 && counted(counts["failed-attempt"], "failed attempt"),
        counts.fallback > 0 && `${counted(counts.fallback, "turn")} played by the fallback`,
        counts.rejected > 0 && counted(counts.rejected, "rejection"),
      ].filter((part) => part !== false);
      note(`In all, ${policy} had ${plainText(listOf(parts))}.`);
    }
  }
}

let outbox: BroadcastChannel | undefined;

/** From any thread, to `hearingTrouble`. */
export function reportTrouble(report: Report): void {
  outbox ??= new BroadcastChannel(CHANNEL).unref();
  outbox.postMessage(report);
}

/** Keeps one log for all the threads of a job. */
export async function hearingTrouble<Result>(job: () => Promise<Result>): Promise<Result> {
  const log = new TroubleLog();
  const inbox = new BroadcastChannel(CHANNEL);
  inbox.onmessage = (event) => log.add(event.data as Report);
  try {
    return await job();
  } finally {
    for (let last; (last = receiveMessageOnPort(inbox as never));) log.add(last.message as Report);
    inbox.close();
    log.sumUp();
  }
}

/** Plays one episode for a user who is watching, and for whom a model may take minutes. */
export async function withPolicies<Result>(
  timeout: number,
  job: (options: Required<PolicyOptions>) => Promise<Result>,
): Promise<Result> {
  const [progress, log] = [new Progress(), new TroubleLog()];
  const onTurn = (turn: number) => progress.show(`Playing turn ${turn}`);
  try {
    return await withProcesses((host) =>
      job({ timeout, host, onTurn, onTrouble: (trouble) => log.add(trouble) }),
    );
  } finally {
    clearStatus();
    log.sumUp();
  }
}
