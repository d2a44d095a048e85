/** Clues to the rule that changed, for a replay that parts from our simulation. */
import { countBy, groupBy, sumBy, uniq } from "es-toolkit";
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
export interface Happening {
  kind: string;
  units: Ref[];
}

interface Probe<S> {
  happenings(simulation: S): Happening[];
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
  const length = Math.max(1, lastTick - lastGood);
  const checksPassed = Math.floor(Math.min(lastGood, MOST_TICKS_COMPARED) / length);

  const cursor = replay.cursor();
  const between = (after: number, through: number) => {
    const found = [];
    for (let tick = after + 1; tick <= through; tick++)
      found.push(...probe.happenings(cursor.seek(tick)).map((happening) => ({ ...happening, tick })));
    return groupBy(found, ({ kind }) => kind);
  };
  const harmless: string[] = [];
  for (let after = lastGood - checksPassed * length; after < lastGood; after += length)
    harmless.push(...Object.keys(between(after, after + length)));
  const counts = countBy(harmless, (kind) => kind);

  const events = Object.entries(between(lastGood, lastTick)).map(([kind, all]) => ({
    kind,
    tick: all[0].tick,
    units: uniq(all.flatMap(({ units }) => units)),
    inPassedChecks: counts[kind] ?? 0,
  }));
  events.sort((a, b) => a.inPassedChecks - b.inPassedChecks);
  return {
    fromTick: lastGood + 1,
    toTick: lastTick,
    events,
    checksPassed,
    // A link keeps nothing of what its file recorded.
    field: replay.origin.fromLink
      ? null
      : mismatch.hashOnly
        ? (probe.firstField(events.at(0)?.units ?? []) ?? ONLY_HASHES)
        : mismatch.message,
  };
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
  if (telling.length === 0)
    return ["The failing checks have nothing in common that sets them apart from those that passed."];
  return telling.slice(0, MOST_SHARED_TOLD).map(({ kind, files, harmless, compared }) => {
    const share = files === divergences.length ? `all ${files}` : `${files} of ${divergences.length}`;
    const before =
      compared > 0
        ? `, and in ${harmless === 0 ? "none" : numeral(harmless)} of the ${counted(compared, "check")} that passed before them`
        : "";
    return `${capitalised(kind)} in ${share} failing checks${before}.`;
  });
}
