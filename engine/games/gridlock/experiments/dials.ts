/** What a search learned of each of a seat's dials, whether or not it found a fix. */
import { groupBy } from "es-toolkit";
import { meanInterval } from "../../../analysis/interval.ts";
import type { Dial } from "../../../core/experiments.ts";
import { sentences } from "../../../text/phrases.ts";
import { listOf, prose, signed, type Prose } from "../../../text/prose.ts";
import { LEVER_LABELS } from "../words.ts";
import { LEVERS } from "../rules/plan.ts";
import type { GridlockReplay } from "../types.ts";
import { whenText } from "./changes.ts";
import { intervalText } from "./effects.ts";
import type { Candidate, Measurement } from "./race.ts";
import type { Run } from "./reruns.ts";

/** A score this many standard deviations from those of the unchanged plans is not put down to noise. */
const NOISE_DEVIATIONS = 4;
/** Scores are whole, so a few redraws can agree by chance. */
const LEAST_DEVIATION = 0.5;

interface Evidence {
  /** Single changes, each played with the episode's own noise. */
  surveyed: Required<Candidate>[];
  /** Those of them that were measured on fresh redraws. */
  measurements: Measurement[];
  /** The unchanged plans, with the episode's own noise and then with a few redraws. */
  unchanged: Run[];
}

function dialOf(
  replay: GridlockReplay,
  tries: Required<Candidate>[],
  { measurements, unchanged }: Evidence,
): Dial {
  const [{ seat, lever, edit }] = tries[0].changes;
  const { subject } = edit;
  const tried = tries
    .map(({ changes, exact }) => ({
      edit: changes[0].edit,
      gain: exact.delivered[seat] - unchanged[0].delivered[seat],
    }))
    .sort((a, b) => Number(a.edit.value) - Number(b.edit.value) || 0);
  const dial = (verdict: Dial["verdict"], text: Prose): Dial => {
    return { seat, subject, label: lever === null ? "Played by" : LEVER_LABELS[lever], verdict, tried, text };
  };
  const measured = measurements.filter(({ changes }) => changes[0].edit.subject === subject);
  const help = measured.find(({ effect }) => effect.low > 0);
  if (!help && tries.every(({ exact }) => exact.digest === unchanged[0].digest)) {
    const values = listOf(
      tried.map(({ edit }) => edit.value),
      "or",
    );
    return dial("no effect", prose`Setting it to ${values} leaves the last state exactly as it was.`);
  }
  const results = prose`On this seed, ${listOf(tried.map(({ edit, gain }) => `${edit.value} gives ${signed(gain)}`))}.`;
  if (help) {
    const [{ edit }] = help.changes;
    const average = prose`${whenText(replay.episode, edit, seat)}, ${edit.value} averages ${signed(help.effect.mean, 1)} (${intervalText(help.effect)}).`;
    return dial("helps", sentences(results, average));
  }
  const usual = meanInterval(unchanged.map(({ delivered }) => delivered[seat]));
  const noise = NOISE_DEVIATIONS * Math.max(LEAST_DEVIATION, usual.spread);
  const scores = tries.map(({ exact }) => exact.delivered[seat]);
  if (measured.length === 0 && Math.max(...scores) > usual.mean + noise) return dial("may help", results);
  return dial(Math.min(...scores) < usual.mean - noise ? "can hurt" : "no clear effect", results);
}

/** By seat, then in the order of a plan's fields. */
export function dialsOf(replay: GridlockReplay, evidence: Evidence): Dial[] {
  const place = (tries: Candidate[]) => {
    const { seat, lever } = tries[0].changes[0];
    return seat * (LEVERS.length + 1) + (lever === null ? LEVERS.length : LEVERS.indexOf(lever));
  };
  return Object.values(groupBy(evidence.surveyed, ({ changes }) => changes[0].edit.subject))
    .sort((a, b) => place(a) - place(b))
    .map((tries) => dialOf(replay, tries, evidence));
}
