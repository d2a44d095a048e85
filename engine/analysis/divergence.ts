/** Clues to the rule that changed, for a replay that parts from our simulation. */
import { countBy, groupBy, maxBy, partition, range, sumBy, uniq } from "es-toolkit";
import type { Divergence } from "../core/explainer.ts";
import type { GameTypes } from "../core/game.ts";
import type { Replay } from "../core/replay.ts";
import type { Checker } from "../core/verification.ts";
import { capitalised } from "../text/phrases.ts";
import { counted, numeral, type Ref } from "../text/prose.ts";

/** How far back the checks that passed are looked through. */
const MOST_TICKS_COMPARED = 2400;
const MOST_SHARED_TOLD = 3;
/** To be told, a thing's share of the failing checks must exceed its share of the passing ones by this much. */
const LEAST_LIFT = 0.4;

/** One kind of thing that the last tick did. `kind` reads as a clause: "a train is repaired". */
export interface RuleAct {
  kind: string;
  units: Ref[];
}

/** The units that a failed check has elsewhere, by how, and the active ones that it has where we do. */
export interface Survey {
  differences: RuleAct[];
  agreeing: Ref[];
}

interface Probe<S> {
  happenings(simulation: S): RuleAct[];
  /** For a game whose checks hold every unit. Null if none differs. */
  survey?(simulation: S): Survey | null;
  /** The first thing that the file recorded, a hash aside, that our simulation does not give. It looks at `suspects` first. */
  firstField(suspects: Ref[]): string | null;
}

/** Null unless a check failed in mid-episode. */
export function divergenceOf<T extends GameTypes>(
  replay: Replay<T>,
  probe: Probe<T["simulation"]>,
): Divergence | null {
  const { mismatch } = replay.verification;
  if (!mismatch || !replay.stopsEarly) return null;
  const lastGood = Math.max(0, replay.trustedThrough);
  const lastTick = Math.min(mismatch.tick, replay.lastSimulatedTick);

  const cursor = replay.cursor();
  const between = (after: number, through: number): Timed[] =>
    range(after + 1, through + 1).flatMap((tick) =>
      probe.happenings(cursor.seek(tick)).map((happening) => ({ ...happening, tick })),
    );
  const failing = between(lastGood, Math.max(lastGood, lastTick));
  const survey = probe.survey?.(cursor.seek(lastTick));
  const { events, checksPassed } = survey
    ? againstAgreeingUnits(failing, survey)
    : againstEarlierChecks(failing, between, lastGood, Math.max(1, lastTick - lastGood));
  events.sort((a, b) => a.inPassedChecks - b.inPassedChecks);
  const field = () =>
    mismatch.hashOnly ? (probe.firstField(events.at(0)?.units ?? []) ?? ONLY_HASHES) : mismatch.message;
  return {
    fromTick: lastGood + 1,
    toTick: lastTick,
    differences: survey?.differences.toSorted((a, b) => b.units.length - a.units.length) ?? [],
    events,
    checksPassed,
    // A link keeps nothing of what its file recorded.
    field: replay.origin.fromLink ? null : field(),
  };
}

type Timed = RuleAct & { tick: number };
type Comparison = Pick<Divergence, "events" | "checksPassed">;

function byKind(happenings: Timed[]): Timed[] {
  return Object.entries(groupBy(happenings, ({ kind }) => kind)).map(([kind, all]) => ({
    kind,
    tick: all[0].tick,
    units: uniq(all.flatMap(({ units }) => units)),
  }));
}

function againstEarlierChecks(
  failing: Timed[],
  between: (after: number, through: number) => Timed[],
  lastGood: number,
  length: number,
): Comparison {
  const checksPassed = Math.floor(Math.min(lastGood, MOST_TICKS_COMPARED) / length);
  const harmless = range(lastGood - checksPassed * length, lastGood, length).flatMap((after) =>
    byKind(between(after, after + length)),
  );
  const counts = countBy(harmless, ({ kind }) => kind);
  const events = byKind(failing).map((event) => ({ ...event, inPassedChecks: counts[event.kind] ?? 0 }));
  return { events, checksPassed };
}

/** Nearly everything happens between two keyframes, so only what befell a third of the units that differ is told. */
function againstAgreeingUnits(failing: Timed[], { differences, agreeing }: Survey): Comparison {
  const among = (refs: Ref[]) => {
    const wanted = new Set(refs);
    const narrowed = failing.map((event) => ({
      ...event,
      units: event.units.filter((unit) => wanted.has(unit)),
    }));
    return byKind(narrowed.filter(({ units }) => units.length > 0));
  };
  const differing = differences.flatMap(({ units }) => units);
  const harmless = new Map(among(agreeing).map(({ kind, units }) => [kind, units.length]));
  const events = among(differing)
    .filter(({ units }) => 3 * units.length >= differing.length)
    .map((event) => ({ ...event, inPassedChecks: harmless.get(event.kind) ?? 0 }));
  return { events, checksPassed: agreeing.length };
}

const ONLY_HASHES =
  "Nothing else that we compare with the file differs, so the hash may be damaged or computed another way.";

/** Goes on checking past the failure, for a difference that says more than two hashes do. */
export function nextPlainMismatch(simulation: GameTypes["simulation"], checker: Checker): string | null {
  for (; ; simulation.step()) {
    simulation.settle();
    const result = checker.check();
    if (typeof result !== "string" && !result.hashOnly)
      return `The first field that differs is at tick ${result.tick}. ${result.message}`;
    if (simulation.ended) break;
  }
  const result = checker.finish();
  return result === null || typeof result === "string"
    ? null
    : `The first difference besides a hash is at the end. ${result.message}`;
}

/** What the failures of one game's replays have in common, the most telling first. */
export function sharedByFailures(divergences: Divergence[]): string[] {
  const [surveyed, others] = partition(divergences, ({ differences }) => differences.length > 0);
  const lines =
    surveyed.length > others.length
      ? [...sharedDifference(surveyed), ...sharedEvents(surveyed, true)]
      : sharedEvents(others, false);
  return lines.length > 0
    ? lines
    : ["The failing checks have nothing in common that sets them apart from those that passed."];
}

const shareOf = (files: number, { length }: Divergence[]) =>
  files === length ? `all ${files}` : `${files} of ${length}`;

function sharedDifference(divergences: Divergence[]): string[] {
  const counts = Object.entries(countBy(divergences, ({ differences }) => differences[0].kind));
  const [kind, files] = maxBy(counts, ([, count]) => count)!;
  return 2 * files > divergences.length
    ? [`In ${shareOf(files, divergences)} failing checks, what differs is most often ${kind} in the file.`]
    : [];
}

function sharedEvents(divergences: Divergence[], byUnit: boolean): string[] {
  const kinds = Object.entries(
    groupBy(
      divergences.flatMap(({ events }) => events),
      ({ kind }) => kind,
    ),
  ).map(([kind, events]) => {
    // A kind that a file's failure lacks was not counted among that file's passes.
    const compared = sumBy(divergences, (one) =>
      one.events.some((event) => event.kind === kind) ? one.checksPassed : 0,
    );
    const harmless = sumBy(events, ({ inPassedChecks }) => inPassedChecks);
    return {
      kind,
      files: events.length,
      harmless,
      compared,
      lift: events.length / divergences.length - harmless / Math.max(1, compared),
    };
  });
  const telling = kinds
    .filter(({ files, lift }) => 2 * files > divergences.length && lift >= LEAST_LIFT)
    .sort((a, b) => b.lift - a.lift);
  return telling.slice(0, MOST_SHARED_TOLD).map(({ kind, files, harmless, compared }) => {
    const count = harmless === 0 ? "none" : numeral(harmless);
    const control = byUnit
      ? `: a third or more of those that differ, against ${count} of the ${numeral(compared)} that agree`
      : `, and in ${count} of the ${counted(compared, "check")} that passed before them`;
    return `${capitalised(kind)} in ${shareOf(files, divergences)} failing checks${compared > 0 ? control : ""}.`;
  });
}
