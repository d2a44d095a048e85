import { troubleLine } from "../../engine/policy/asking.ts";
import type { PolicyOptions, Trouble } from "../../engine/policy/contract.ts";
import { clearStatus, note } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { withProcesses } from "./processes.ts";

/** A policy that fails at every turn of every seed would bury everything else. */
const MOST_NOTES_OF_A_KIND = 24;
const noted = { "failed-attempt": 0, fallback: 0, rejected: 0 };
const KIND_WORDS = { "failed-attempt": "failed attempts", fallback: "lost turns", rejected: "rejections" };

/** `episode` says which of a batch it is. */
export function noteTrouble(trouble: Trouble, episode = ""): void {
  const count = ++noted[trouble.kind];
  if (count <= MOST_NOTES_OF_A_KIND) note((episode && `${episode}: `) + troubleLine(trouble));
  if (count === MOST_NOTES_OF_A_KIND + 1)
    note(`There are more ${KIND_WORDS[trouble.kind]}, which are not listed.`);
}

/** Plays one episode for a user who is watching, and for whom a model may take minutes. */
export function withPolicies<Result>(
  timeout: number,
  job: (options: PolicyOptions) => Promise<Result>,
): Promise<Result> {
  const progress = new Progress();
  const onTurn = (turn: number) => progress.show(`Playing turn ${turn}`);
  return withProcesses((host) => job({ timeout, host, onTurn, onTrouble: noteTrouble })).finally(clearStatus);
}
