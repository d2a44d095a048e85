import type { Figure, Grid } from "./annotation.ts";
import type { Edit } from "./edit.ts";
import type { Dashboard } from "./dashboard.ts";
import type { DecisionSource } from "./episode.ts";
import { sentences } from "../text/phrases.ts";
import type { Prose, Ref } from "../text/prose.ts";
import type { Incident } from "./findings.ts";

/**
 * Puts one episode into words. Page and command show the same sentences, and neither knows the game.
 * Of ticks after `findings.through` it tells only what the file recorded, in `turn` and in the failures.
 * No method moves the simulation it is given.
 */
export interface Explainer<S = unknown> {
  postMortem(): PostMortem;
  describeIncident(incident: Incident): Description;
  /** Everything that can be found by typing its name. */
  directory(): { ref: Ref; label: string; kind: string }[];
  /** Null if `ref` names nothing. Called as ticks go by, so it takes a millisecond or so. */
  inspect(simulation: S, ref: Ref): Inspection | null;
  /**
   * One entry a seat. `turn` is the game's own number. Past a failed check it gives what the file
   * recorded and nothing from our simulation: no results, and a view only if the file holds one.
   */
  turn(turn: number): SeatTurn[];
  /**
   * What an edit orders, as its turn finds the board. The value `AS_RECORDED` draws the episode's own decision. Empty
   * for a handover. Throws `InputError` for a bad edit.
   */
  drawEdit(edit: Edit): Figure[];
  grid: Grid;
  /** All that is in force once each turn has been decided, from the first turn on. */
  decisions(): Generator<Decided[], undefined>;
  /** Every event, by the first tick whose state shows it. */
  log(): LogEntry[];
  logKinds: Record<string, string>;
  dashboard: Dashboard;
  /** Conditions to stop on, besides the kinds in the log. */
  breakpoints: Breakpoint<S>[];
  /** Figures to chart over time. The first call plays the episode again. */
  series(): Series[];
  /** The routes or streets that a time–space diagram can follow. */
  corridors(): { id: string; label: string }[];
  /** The corridor that best shows `ref` now or, with no selection, the episode's worst trouble. */
  corridorFor(simulation: S, ref: Ref | null): string;
  timeSpace(corridor: string): TimeSpace;
  rowFacts(): RowFacts;
  /** Null unless a check failed in mid-episode. It alone tells of our simulation past the last good check. */
  divergence(): Divergence | null;
}

export type EventLog = Pick<Explainer, "log" | "logKinds">;

export interface Description {
  title: Prose;
  details: Prose[];
}

/** One order or setting. `subject` and `value` are as in an edit, and `label` and `words` as in a sentence. */
export interface Decided {
  seat: number;
  ref: Ref;
  subject: string;
  value: string;
  label: string;
  words: Prose;
}

export interface PostMortem {
  /** The outcome against par or the rivals, in one short sentence. */
  headline: Prose;
  verdict: "good" | "bad" | "neutral";
  outcome: Prose[];
  /** Where the time went, the most ticks first. */
  causes: Delay[];
  /** Where each seat's work ended up, from done to lost. Each seat's counts have the same sum. */
  fates?: { id: string; label: string; bySeat: number[] }[];
  /** What no decision can change. It is no cause, so it is told last and apart. */
  unavoidable?: { title: Prose; text: Prose }[];
  /** Fallback turns, dead seats, rejected orders, a deadline, over the whole recording. Empty if all went through. */
  failures: Prose[];
}

/** `cost` is in ticks of one unit, and is no measure of the score lost. */
export interface Delay {
  title: Prose;
  text: Prose;
  cost: number;
  tick: number;
  ref: Ref | null;
}

/** Clues to why a replay parts from our simulation. Plain data, which `verify --json` prints. */
export interface Divergence {
  /** The ticks since the last check that passed. */
  fromTick: number;
  toTick: number;
  /** Where a check holds every unit: how the file has those that differ ("further back"), the commonest first. */
  differences: { kind: string; units: Ref[] }[];
  /**
   * What our simulation did in those ticks, the rarest first, and in how many of `checksPassed` it did the same.
   * With `differences`, that is what it did to the units that differ, and each unit that agrees is a check passed.
   */
  events: { kind: string; tick: number; units: Ref[]; inPassedChecks: number }[];
  checksPassed: number;
  /** The first recorded field that differs, as a sentence. Null for a link, which keeps none. */
  field: string | null;
}

export interface Section {
  title: string;
  facts?: { label: string; value: Prose }[];
  lines?: Prose[];
  /** It counts ticks after the one in view, which no other section does. */
  looksAhead?: boolean;
}

export interface Inspection {
  title: string;
  /** "Train", "Lane". */
  kind: string;
  seat: number | null;
  /** What it is doing now, in a few words. */
  status: Prose;
  trouble: boolean;
  /** For units, and for places that something holds up. */
  why: Why | null;
  sections: Section[];
  /** Its whole story, in tick order. The same array at every tick. */
  history: HistoryEntry[];
}

export interface HistoryEntry {
  tick: number;
  /** It may tell how long something went on to last. */
  text: Prose;
  /** The same, with only what has happened by `now`. */
  textAt(now: number): Prose;
}

export interface Why {
  /** From the unit or place to the head of its chain. A long queue is one step. */
  steps: Prose[];
  /** What the chain comes to, if the steps alone do not say. */
  conclusion: Prose | null;
  /** How that came about, and any way out. It may tell what happens later. */
  detail?: Prose;
  /** Where that began. */
  began: { tick: number; ref: Ref } | null;
  /** The queue that it is in or behind, in a game that has such. */
  queue?: Queue;
}

export function wholeConclusion({ conclusion, detail, queue }: Why): Prose | null {
  const whole = sentences(conclusion, detail, queue?.origin);
  return whole.length > 0 ? whole : null;
}

/** Places that have filled up behind each other, as they stand at one tick. */
export interface Queue {
  tick: number;
  /** Its head. To inspect that at `tick` gives this queue again. */
  ref: Ref;
  /** Where and when it began, and with whose units. */
  origin: Prose;
  /** "lane", and how many units fill one. */
  placeNoun: string;
  capacity: number;
  /** In the order in which they filled. */
  places: QueuePlace[];
  /** When it is largest, if that is still to come. */
  peak: { tick: number; size: number } | null;
}

export interface QueuePlace {
  ref: Ref;
  label: string;
  /** When it filled, and with whose units. */
  startTick: number;
  unitsBySeat: number[];
  /** Each change in what it holds, over the whole episode. It starts empty. */
  history(): { tick: number; unitsBySeat: number[] }[];
}

export interface SeatTurn {
  seat: number;
  /** Null if the file does not say. */
  source: DecisionSource | null;
  latencyMs: number | null;
  /** What qualifies `source`: failed attempts, and what a what-if decided instead. */
  failures: Prose[];
  /** `was` is set where last turn's value differed. `result` is what then happened. */
  decisions: { subject: Prose; value: Prose; was: string | null; result: Prose | null }[];
  /** Untrusted text, or "". */
  radio: string;
  notes: string;
  /** What the seat was shown when it decided, in words, and as the policy received it. */
  shown: Section[];
  view: unknown;
  /** What came of the turn for this seat. Empty past a failed check. */
  result: Prose;
}

export interface LogEntry {
  tick: number;
  kind: string;
  seat: number | null;
  /** Every unit, seat and place that it concerns, the main subject first. Filters go by these. */
  refs: Ref[];
  /** With `now`, it leaves out what happens after that tick. */
  describe(now?: number): Prose;
}

/** A method's type, unlike a function's, lets one game's explainer stand for any. */
interface Condition<S> {
  unitsAt(simulation: S): Ref[];
}

export interface Breakpoint<S = unknown> {
  id: string;
  label: string;
  /** A quick test that gives the units or seats to which it has just happened: those that `ref` concerns, or with null all. */
  test(ref: Ref | null): Condition<S>["unitsAt"];
}

export interface Series {
  id: string;
  label: string;
  /** By tick. Four lines, by seat, or one that all seats share. */
  lines: Int32Array[];
}

export interface TimeSpace {
  /** Positions run from 0 to `length`, in cells. */
  length: number;
  stops: { position: number; label: string }[];
  /** One unbroken pass of one unit, as tick, position, tick, position… with corners only. */
  traces: { ref: Ref; seat: number; points: number[] }[];
  /** Stretches shaded behind the traces: signal phases, single track. */
  bands: { tone: "go" | "stop" | "single"; startTick: number; endTick: number; from: number; to: number }[];
}

/** What a table of many episodes needs from the analysis of one. */
export interface RowFacts {
  /** For each deadlock or ring, the seats that have a unit in it. */
  lockupSeats: number[][];
  worstMoment: { tick: number; ref: Ref | null };
  /** Every place on the map where time was lost. */
  hotSpots: Spot[];
}

export interface Spot {
  ref: Ref;
  label: string;
  /** Ticks that units waited for others here. */
  weight: number;
  lockups: number;
  /** The first tick to look at. */
  tick: number;
  /** By seat: its share of `weight`, and the ticks for which it held its own units here. */
  weights: number[];
  /** By seat, where the tick to look at depends on it. */
  ticks?: number[];
  lockupSeats?: number[][];
}
