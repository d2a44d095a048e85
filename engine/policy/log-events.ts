/** A policy log among an episode's own events, where it can be searched and stopped at. */
import { chunk, once } from "es-toolkit";
import { withLinks } from "../analysis/names.ts";
import type { EventLog, LogEntry } from "../core/explainer.ts";
import type { Replay } from "../core/replay.ts";
import { seatLink } from "../text/phrases.ts";
import { prose, refsIn, seatRef } from "../text/prose.ts";
import type { Attempt, PolicyLog } from "./log.ts";
import { readPrinted } from "./printed.ts";

const KINDS = {
  "policy-error": "Your policy failed",
  "policy-rejected": "Your policy's order was rejected",
  "policy-output": "Your policy printed",
};

/** In a flood, several lines share an entry. All can still be found. */
const MOST_OUTPUT_ENTRIES = 100_000;

export function eventsWith(replay: Replay, { attempts }: PolicyLog): EventLog {
  const { explainer } = replay;
  if (attempts.length === 0) return explainer;
  const own = () =>
    attempts.flatMap((attempt) => entriesOf(replay, attempt, MOST_OUTPUT_ENTRIES / attempts.length));
  return {
    logKinds: { ...KINDS, ...explainer.logKinds },
    // The sort is stable, so what a policy said of a tick comes after what happened in it.
    log: once(() => [...explainer.log(), ...own()].sort((a, b) => a.tick - b.tick)),
  };
}

function entriesOf(
  replay: Replay,
  { turn, seat, output, error, rejected }: Attempt,
  share: number,
): LogEntry[] {
  const tick = replay.turnStart(turn);
  const entry = (kind: keyof typeof KINDS, text: string): LogEntry => {
    // There may be a great many lines, and few are ever looked at.
    const linked = once(() => withLinks(replay, text));
    return {
      tick,
      kind,
      seat,
      get refs() {
        return [...refsIn(linked()), seatRef(seat)];
      },
      describe: () =>
        prose`${seatLink(replay.episode, seat)}${kind === "policy-output" ? " printed" : ""}: ${linked()}`,
    };
  };
  const lines = readPrinted(replay, output).lines.filter(({ text }) => text.trim() !== "");
  return [
    ...chunk(lines, Math.ceil(lines.length / share) || 1).map((run) =>
      entry("policy-output", run.map(({ text }) => text).join(" ⏎ ")),
    ),
    ...(error ? [entry("policy-error", error.message)] : []),
    ...rejected.map((text) => entry("policy-rejected", text)),
  ];
}
