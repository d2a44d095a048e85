/** Reads a recorded plan as the game does: whatever is missing or odd is repaired from the default. */
import { SOURCES } from "../../../core/episode.ts";
import { DISTRICT_NAMES, NONE } from "../rules/city.ts";
import { DEFAULT_PLAN, type Plan } from "../rules/plan.ts";

const PRIORITY_WORDS = new Map<string, Plan["priority"]>([
  ...["near", "nearest", "close"].map((name) => [name, "near"] as const),
  ...["far", "furthest", "farthest"].map((name) => [name, "far"] as const),
]);

const clamp = (value: number, max: number): number => Math.max(0, Math.min(max, Math.trunc(value))) | 0;

function numberIn(value: unknown): number {
  if (typeof value === "number") return value;
  return typeof value === "string" ? Number(/^([+-]?[\d.]+(?:e[+-]?\d+)?)%?$/i.exec(value.trim())?.[1]) : NaN;
}

function dial(value: unknown, otherwise: number): number {
  const number = typeof value === "boolean" ? 100 * Number(value) : numberIn(value);
  return Number.isNaN(number) ? otherwise : clamp(number, 100);
}

function district(value: unknown): number {
  if (typeof value === "string") return DISTRICT_NAMES.indexOf(value.trim().toUpperCase());
  const pair = coordinatesIn(value);
  return pair.length !== 2 || pair.some(Number.isNaN) ? NONE : clamp(pair[0], 2) + 3 * clamp(pair[1], 2);
}

function coordinatesIn(value: unknown): number[] {
  if (Array.isArray(value)) return value.map(numberIn);
  if (typeof value !== "object" || value === null || !("bx" in value && "by" in value)) return [];
  return [value.bx, value.by].map((part) => (Number.isInteger(part) ? Number(part) : 0));
}

/** Recorded text is kept as it is, down to a space at the end. */
const text = (value: unknown): string => (typeof value === "string" ? value : "");

export function readPlan(entry: Record<string, unknown>): Plan {
  const corridor = district(entry.corridor);
  const avoid = district(entry.avoid);
  const latency = entry.latency_ms;
  return {
    congestion_weight: dial(entry.congestion_weight, DEFAULT_PLAN.congestion_weight),
    patience: dial(entry.patience, DEFAULT_PLAN.patience),
    dispatch: dial(entry.dispatch, DEFAULT_PLAN.dispatch),
    spread: dial(entry.spread, DEFAULT_PLAN.spread),
    priority: PRIORITY_WORDS.get(text(entry.priority).trim().toLowerCase()) ?? "fifo",
    note: text(entry.note),
    say: text(entry.say),
    corridor,
    avoid: avoid === corridor ? NONE : avoid,
    source: SOURCES.find((source) => source === entry.source) ?? null,
    latency_ms: Number.isSafeInteger(latency) ? Math.max(0, Number(latency)) : null,
  };
}
