/** Repairs a plan's fields as the game does, whether they come from a file or from a reply. */
import { SOURCES } from "../../../core/episode.ts";
import { isObject, lowerCased, textIn, trimmed, upperCased, type JsonObject } from "../../../policy/text.ts";
import { DISTRICT_NAMES, NONE } from "../rules/city.ts";
import { DEFAULT_PLAN, type Levers, type Plan } from "../rules/plan.ts";

const PRIORITY_WORDS = new Map<string, Plan["priority"]>([
  ["fifo", "fifo"],
  ...["near", "nearest", "close"].map((name) => [name, "near"] as const),
  ...["far", "furthest", "farthest"].map((name) => [name, "far"] as const),
]);

const clamp = (value: number, max: number): number => Math.max(0, Math.min(max, Math.trunc(value))) | 0;

function numberIn(value: unknown): number {
  if (typeof value === "number") return value;
  return Number(/^[+-]?[\d.]+(?:e[+-]?\d+)?$/i.exec(trimmed(value))?.[0]);
}

/** Before it is clamped. NaN if the value is no number in any spelling. */
export function dialIn(value: unknown): number {
  if (typeof value === "boolean") return 100 * Number(value);
  return numberIn(typeof value === "string" ? trimmed(value).replace(/%$/, "") : value);
}

export const priorityIn = (value: unknown) => PRIORITY_WORDS.get(lowerCased(trimmed(value)));

export function districtIn(value: unknown): number {
  if (typeof value === "string") return DISTRICT_NAMES.indexOf(upperCased(trimmed(value)));
  const pair = coordinatesIn(value);
  return pair.length !== 2 || pair.some(Number.isNaN) ? NONE : clamp(pair[0], 2) + 3 * clamp(pair[1], 2);
}

function coordinatesIn(value: unknown): number[] {
  if (Array.isArray(value)) return value.map(numberIn);
  if (!isObject(value) || !("bx" in value && "by" in value)) return [];
  return [value.bx, value.by].map((part) => (Number.isInteger(part) ? Number(part) : 0));
}

export function repairLevers(entry: JsonObject, previous: Levers): Levers {
  const dial = (value: unknown, otherwise: number) =>
    Number.isNaN(dialIn(value)) ? otherwise : clamp(dialIn(value), 100);
  const [corridor, avoid] = (["corridor", "avoid"] as const).map((lever) =>
    (entry[lever] ?? null) === null ? previous[lever] : districtIn(entry[lever]),
  );
  return {
    congestion_weight: dial(entry.congestion_weight, previous.congestion_weight),
    patience: dial(entry.patience, previous.patience),
    dispatch: dial(entry.dispatch, previous.dispatch),
    spread: dial(entry.spread, previous.spread),
    priority: priorityIn(entry.priority) ?? "fifo",
    corridor,
    avoid: avoid === corridor ? NONE : avoid,
  };
}

/** A recorded plan is repaired from the default. Its text is kept as it is, down to a space at the end. */
export function readPlan(entry: JsonObject): Plan {
  const latency = entry.latency_ms;
  // A spread here would be a fiftieth of the time that a file takes to open.
  return Object.assign(repairLevers(entry, DEFAULT_PLAN), {
    note: textIn(entry.note),
    say: textIn(entry.say),
    source: SOURCES.find((source) => source === entry.source) ?? null,
    latency_ms: Number.isSafeInteger(latency) ? Math.max(0, Number(latency)) : null,
  });
}
