import { isEqual, maxBy } from "es-toolkit";
import type { Edit } from "../../../../engine/core/edit.ts";
import { turnStart } from "../../../../engine/core/episode.ts";
import type { Incident } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { leadingLessons, type LastChance, type Lesson, type Review } from "../../../../engine/core/review.ts";
import type { Prose, Ref } from "../../../../engine/text/prose.ts";

const MOST_MOMENTS = 3;

/** Something to look at and, if it has a witness, to try. */
export interface Moment {
  title: Prose;
  tick: number;
  ref: Ref | null;
  seat: number | null;
  /** It is trouble, and not a decision. */
  severe: boolean;
  gain: number;
  edits: Edit[];
  /** The one edit that says what to do, unless that would repeat the title or an earlier moment. */
  advice?: Edit;
  /** Told once it is shown. */
  details: Prose[];
}

const CHANCE_DETAILS = {
  "last chance": "No single order at a later turn gains as much.",
  blunder: "No single order from this turn on gains more than undoing this one.",
};

export function ofChance(
  { rules, episode }: Replay,
  chance: LastChance,
  you: number | null,
  kind: keyof typeof CHANCE_DETAILS,
): Moment {
  const { turn, seat, edit, edits, gain } = chance;
  const title = [`${seat === you ? "Your" : `${episode.seats[seat].alias}'s`} ${kind}`];
  const details = [[CHANCE_DETAILS[kind]]];
  const tick = turnStart(rules, episode, turn);
  return { title, tick, ref: edit.subject, seat, severe: false, gain, edits, advice: edit, details };
}

export function ofLesson({ incidents }: Replay, lesson: Lesson): Moment {
  const { title, tick, ref, seat, gain, edits, text, incident } = lesson;
  const severe = incident !== null && incidents[incident].startTick === tick;
  // A lesson about a seat is named after its edit.
  const advice = edits.length === 1 && !ref?.startsWith("seat:") ? edits[0] : undefined;
  return { title, tick, ref, seat, severe, gain, edits, advice, details: [text] };
}

function ofIncident({ explainer }: Replay, incident: Incident): Moment {
  const { title, details } = explainer.describeIncident(incident);
  const { startTick: tick, focus: ref } = incident;
  return { title, tick, ref, seat: null, severe: true, gain: 0, edits: [], details: details.slice(0, 1) };
}

/** The dearest last chance, the worst trouble, and then the lessons. The trouble is known before any review. */
export function momentsOf(replay: Replay, review: Review, you: number | null): Moment[] {
  const chance = maxBy(review.lastChances, ({ gain }) => gain);
  const lessons = leadingLessons(review).map((lesson) => ofLesson(replay, lesson));
  // What starts once nothing more can score has cost nothing.
  const { decidedBy } = replay.explainer.dashboard.graph();
  const trouble = maxBy(
    replay.incidents.filter(
      ({ kind, startTick }) =>
        replay.rules.incidentKinds[kind].severity === "severe" && startTick <= decidedBy,
    ),
    ({ startTick, endTick }) => (endTick ?? replay.findings.through) - startTick,
  );
  const worst = lessons.find(({ severe }) => severe) ?? (trouble && ofIncident(replay, trouble));
  const first = chance && ofChance(replay, chance, you, "last chance");
  const repeats = ({ edits }: Moment) => isEqual(edits, first?.edits);
  return [
    first,
    worst && repeats(worst) ? { ...worst, advice: undefined } : worst,
    ...lessons.filter((lesson) => lesson !== worst && !repeats(lesson)),
  ]
    .filter((moment) => moment !== undefined)
    .slice(0, MOST_MOMENTS);
}
