import { joined, listText, shortList } from "../text/phrases.ts";
import { link, prose, tickLink, type Prose, type Ref } from "../text/prose.ts";
import type { Divergence } from "./explainer.ts";
import type { Replay, TickView } from "./replay.ts";

/** How far a replay can be trusted, in words. The badge, the diagnosis and the command all say this. */
export interface Trust {
  kind: "checking" | "verified" | "unchecked" | "diverged" | "what-if";
  /** For a badge: a few words, and more where there is room. */
  word: string;
  detail: string;
  lines: Prose[];
}

const MOST_NAMED = 4;

export const TALK_LEFT_OUT: Prose = [
  "This episode came in a link that left out radio, notes and failed attempts, so they are unknown.",
];

export function trustOf(replay: Replay): Trust {
  if (!replay.scanned) {
    const lines = [prose`The episode is being re-simulated and compared with its file.`];
    const detail = replay.trusts(0) ? `tick ${replay.trustedThrough}` : "";
    return { kind: "checking", word: "Checking", detail, lines };
  }
  const trust = checksOf(replay);
  const { kind, edits, parent } = replay.origin;
  if (kind !== "what-if") return trust;
  const warning = prose`This is a what-if, not a recording. Edits: ${edits.join(" ") || "none"}.`;
  if (trust.kind !== "verified") return { ...trust, lines: [...trust.lines, warning] };
  // A fresh what-if has only the checks that it wrote itself.
  const lines = parent ? [warning] : [...trust.lines, warning];
  return { kind: "what-if", word: "What-if", detail: "not a recording", lines };
}

function checksOf(replay: Replay): Trust {
  const { status: kind, checked, checkedThrough, mismatch } = replay.verification;
  const agreed = listText(checked);
  if (mismatch && !replay.stopsEarly) {
    const lines = [
      prose`Diverged only in its results: every tick that the file checks agrees. ${mismatch.message}`,
    ];
    return { kind, word: "Results differ", detail: "", lines };
  }
  if (mismatch) {
    const unit = mismatch.unit ? prose`, first in ${link(mismatch.unit)}` : [];
    const lines = [
      prose`Diverged at ${tickLink(mismatch.tick)}${unit}. ${mismatch.message}`,
      ...clueLines(replay.explainer.divergence()!, mismatch.message),
      checkedThrough < 0
        ? prose`No tick passed its check, so nothing is analysed.`
        : prose`The analysis stops at ${tickLink(checkedThrough)}: past it, our simulation is not what happened.`,
    ];
    return { kind, word: `Diverges at tick ${mismatch.tick}`, detail: "", lines };
  }
  if (kind === "verified")
    return {
      kind,
      word: "Verified",
      detail: agreed,
      lines: [prose`Verified: our simulation matches ${agreed}.`],
    };

  const file = replay.origin.fromLink ? "the file behind this link" : "the file";
  const agreement = agreed ? [prose`It matches ${agreed}.`] : [];
  if (checkedThrough < 0) {
    const line = prose`Unchecked: ${file} has no hashes or keyframes, so all of this is our own simulation.`;
    return { kind, word: "Unchecked", detail: "no checks in the file", lines: [line, ...agreement] };
  }
  const line = prose`Checked only as far as ${tickLink(checkedThrough)}, where the checks in ${file} stop. The rest, the ending included, is our own simulation.`;
  return {
    kind,
    word: `Checked to tick ${checkedThrough}`,
    detail: "the rest is unchecked",
    lines: [line, ...agreement],
  };
}

/** What to say of a divergence after its mismatch, which has been `told`. */
export function clueLines(
  { fromTick, toTick, differences, events, field }: Divergence,
  told: string,
): Prose[] {
  const named = (units: Ref[]) =>
    shortList(
      units.map((unit) => link(unit)),
      MOST_NAMED,
    );
  const single = fromTick === toTick;
  const clauses = events.map(({ kind, units, tick }) => {
    const details = joined(", ", [
      units.length > 0 && named(units),
      !single && prose`first at ${tickLink(tick)}`,
    ]);
    return details.length > 0 ? prose`${kind} (${details})` : [kind];
  });
  const span = single ? tickLink(toTick) : `ticks ${fromTick} to ${toTick}`;
  const what = clauses.length > 0 ? joined("; ", clauses) : "nothing of note happens";
  const ways = differences.map(({ kind, units }) => prose`${named(units)} ${kind}`);
  return [
    ...(ways.length > 0 ? [prose`Against ours, the file has ${joined("; ", ways)}.`] : []),
    ...(fromTick <= toTick ? [prose`In our simulation of ${span}, ${what}.`] : []),
    ...(field === null || field === told ? [] : [[field]]),
  ];
}

/** What a board is showing at a tick that no check vouches for. Null at any other. */
export function doubtAbout(replay: Replay, tick: number, view: TickView): string | null {
  if (!replay.scanned || replay.status === "verified") return null;
  if (replay.trusts(Math.min(tick, replay.ticks)))
    return replay.diverged || tick <= replay.verification.checkedThrough
      ? null
      : "Our simulation, unchecked.";
  if (view.kind === "simulated") return "Our simulation, not what happened.";
  return view.kind === "recorded"
    ? `Past the last good check. Showing what the file recorded at tick ${view.frame.tick}.`
    : `Past the last good check. The ${replay.origin.fromLink ? "link" : "file"} has no positions here.`;
}
