import { parsedEdits, type Edit } from "./edit.ts";
import type { Outcome, Provenance } from "./episode.ts";
import { badEdit } from "./errors.ts";
import type { Explainer } from "./explainer.ts";
import type { Findings, Incident, LedgerRow } from "./findings.ts";
import type { Cursor, Game, GameTerms, GameTypes, ResultFacts } from "./game.ts";
import { analyseThrough, scan, type Scanned, type ScanProgress, type ScanResult } from "./scan.ts";
import { Snapshots } from "./snapshots.ts";
import type { Verification } from "./verification.ts";
import { runToEnd } from "./work.ts";

export interface Origin {
  /** What a game recorded, what Signalbox played from a seed, or either with changed decisions. */
  kind: "recording" | "played" | "what-if";
  /** A link holds a seal in place of the file's checks. */
  fromLink: boolean;
  /** All that was changed, oldest first. */
  edits: string[];
  /** What a what-if was made from. A saved one no longer knows. */
  parent: Replay | null;
}

export const kindOf = ({ whatIf, madeBy }: Provenance): Origin["kind"] =>
  whatIf ? "what-if" : madeBy === "game" ? "recording" : "played";

/** What may be shown for a tick: our simulation, what the file recorded past a failed check, or the bare map. */
export type TickView<T extends GameTypes = GameTypes> =
  | { kind: "simulated"; simulation: T["simulation"] }
  | { kind: "recorded"; frame: T["frame"] }
  | { kind: "map" };

interface Labels {
  name?: string;
  parent?: Replay;
}

/** An episode, growing as it is scanned. It alone decides what may be trusted, shown and forked. */
export class Replay<T extends GameTypes = GameTypes> {
  readonly rules: GameTerms<T>;
  readonly episode: T["episode"];
  /** Its file's name, or "". Untrusted text. */
  readonly name: string;
  readonly origin: Origin;
  /** The last tick that may be shown as the episode's own, or −1. */
  trustedThrough = -1;
  /** The last tick that a cursor can reach. After a failed check it may differ from `ticks`. */
  lastSimulatedTick = 0;
  private readonly snapshots = new Snapshots();
  private readonly bound: {
    scan(): Generator<ScanProgress, ScanResult<T>>;
    simulate(): T["simulation"];
    analyse(lastTick: number): Findings<T["details"]>;
    resultFacts(): ResultFacts;
    explain(): Explainer<T["simulation"]>;
    recordedFrame(tick: number): T["frame"] | null;
  };
  private scanResult: ScanResult<T> | undefined;
  private builtExplainer: Explainer<T["simulation"]> | undefined;

  constructor(game: Game<T>, episode: T["episode"], { name = "", parent }: Labels = {}) {
    if (episode.game !== game.id)
      throw new TypeError(`${game.title} cannot play an episode of ${episode.game}.`);
    this.rules = game;
    this.episode = episode;
    this.name = name;
    this.origin = {
      kind: kindOf(episode),
      fromLink: episode.seal !== undefined,
      edits: episode.whatIf ?? [],
      parent: parent ?? null,
    };
    this.bound = {
      scan: () => scan(game, episode),
      simulate: () => game.simulate(episode),
      analyse: (lastTick) => analyseThrough(game, episode, lastTick),
      resultFacts: () => game.resultFacts(this),
      explain: () => game.explainer(this),
      recordedFrame: (tick) => game.recordedFrame(episode, tick),
    };
  }

  /** Scans here and now, a slice at a time. */
  *scan(): Generator<void, this> {
    for (const steps = this.bound.scan(); ; yield) {
      const step = steps.next();
      if (step.done) return this.complete(step.value);
      this.extend(step.value);
    }
  }

  /** Takes in a scan that runs elsewhere, which may go over what an earlier one has added. */
  extend({ snapshots, checkedThrough }: ScanProgress): this {
    for (const { tick, snapshot } of snapshots) this.snapshots.add(tick, snapshot);
    this.trustedThrough = Math.max(this.trustedThrough, checkedThrough);
    this.lastSimulatedTick = Math.max(this.snapshots.lastTick, this.trustedThrough);
    return this;
  }

  complete(result: ScanResult<T>): this {
    const { lastTick, verification } = (this.scanResult = result);
    this.lastSimulatedTick = lastTick;
    this.trustedThrough = verification.mismatch ? verification.checkedThrough : lastTick;
    return this;
  }

  /** Until it is, there is no verification, outcome, finding or explainer. */
  get scanned(): boolean {
    return this.scanResult !== undefined;
  }

  private get whole(): ScanResult<T> {
    if (this.scanResult) return this.scanResult;
    throw new Error("This replay is still being scanned.");
  }

  /** The game's id: `flatland` or `gridlock`. */
  get game(): string {
    return this.rules.id;
  }

  /** What to call it beside another. */
  get title(): string {
    const { kind, parent } = this.origin;
    return kind !== "what-if" ? "Recording" : parent ? "What-if" : "Saved what-if";
  }

  /** The edits that made it from its parent, or all if it has none. */
  get ownEdits(): Edit[] {
    const { edits, parent } = this.origin;
    return parsedEdits(edits.slice(parent?.origin.edits.length));
  }

  get verification(): Verification {
    return this.whole.verification;
  }

  get status(): Verification["status"] {
    return this.verification.status;
  }

  /** A check has failed, so our simulation's result is not what happened. */
  get diverged(): boolean {
    return this.scanned && this.status === "diverged";
  }

  /** A failed check stopped the analysis before the end. It did not where only the recorded results differ. */
  get stopsEarly(): boolean {
    return this.diverged && this.trustedThrough < Math.max(this.lastSimulatedTick, this.ticks);
  }

  /** The episode's last tick. Before the scan ends, and after a failed check, the file's word counts. */
  get ticks(): number {
    const { recordedTicks, seal, plannedTicks } = this.episode;
    if (!this.scanned) return recordedTicks ?? seal?.tick ?? plannedTicks;
    const { verification, lastTick } = this.whole;
    return verification.mismatch ? Math.max(recordedTicks ?? lastTick, verification.mismatch.tick) : lastTick;
  }

  /** From our simulation, even after a failed check. */
  get outcome(): Outcome {
    return this.whole.outcome;
  }

  /** What happened: our outcome or, after a failed check, the file's own, if it has one. */
  get result(): Outcome | null {
    return this.diverged ? this.episode.recordedOutcome : this.outcome;
  }

  /** Of our simulation, at `lastSimulatedTick`. */
  get finalHash(): string {
    return this.whole.finalHash;
  }

  /** What can be said without the findings. */
  get resultFacts(): ResultFacts {
    return this.bound.resultFacts();
  }

  /** If the scan only checked, these take another play of the episode. */
  get findings(): Findings<T["details"]> {
    return (this.whole.findings ??= this.bound.analyse(this.trustedThrough));
  }

  get incidents(): Incident[] {
    return this.findings.incidents;
  }

  get ledger(): LedgerRow[] {
    return this.findings.ledger;
  }

  /** The ledger as it stood at a tick. Before the last, that takes another play of the episode. */
  ledgerAt(tick: number): LedgerRow[] {
    return tick < this.findings.through ? this.bound.analyse(tick).ledger : this.ledger;
  }

  get explainer(): Explainer<T["simulation"]> {
    return (this.builtExplainer ??= this.bound.explain());
  }

  /** The game's own number for the turn being played at a tick. No turn starts at the last tick. */
  turnAt(tick: number, lastTick = this.ticks): number {
    return (
      Math.floor(Math.max(0, Math.min(tick, lastTick - 1)) / this.episode.turnTicks) + this.rules.firstTurn
    );
  }

  turnStart(turn: number): number {
    return (turn - this.rules.firstTurn) * this.episode.turnTicks;
  }

  cursor(): Cursor<T> {
    return this.snapshots.cursor(this.bound.simulate(), this);
  }

  trusts(tick: number): boolean {
    return tick <= this.trustedThrough;
  }

  /** A link's one check is at its end. Until the scan gets there, its ticks may be drawn as still being checked. */
  canDraw(tick: number): boolean {
    const { seal } = this.episode;
    if (this.scanned || seal?.status !== "verified") return this.trusts(tick);
    return tick <= Math.max(this.trustedThrough, this.snapshots.lastTick);
  }

  /** It may move `cursor`. Past a failed check, our simulation is shown only to those who ask for `ours`. */
  viewAt(cursor: Cursor<T>, wantedTick: number, ours = false): TickView<T> {
    const tick = Math.min(wantedTick, this.ticks);
    if (this.canDraw(tick) || (ours && this.scanned))
      return { kind: "simulated", simulation: cursor.seek(tick) };
    const frame = this.scanned && this.bound.recordedFrame(tick);
    return frame ? { kind: "recorded", frame } : { kind: "map" };
  }

  /** The last turn that was played from a trusted state. It is before the game's first if there is none. */
  get lastForkableTurn(): number {
    const tick = Math.min(this.trustedThrough, this.lastSimulatedTick - 1);
    return tick < 0 ? this.rules.firstTurn - 1 : this.turnAt(tick, Infinity);
  }

  canForkAt(turn: number): boolean {
    return turn >= this.rules.firstTurn && turn <= this.lastForkableTurn;
  }

  checkCanForkAt(turn: number): void {
    if (this.canForkAt(turn)) return;
    const { firstTurn } = this.rules;
    const why = this.stopsEarly ? "lies past the last check that this replay passed" : "was never played";
    const next = this.canForkAt(firstTurn)
      ? `Choose a turn from ${firstTurn} to ${this.lastForkableTurn}.`
      : "This replay has no turn to change.";
    throw badEdit(`Turn ${turn} ${why}. ${next}`);
  }
}

/** Scans a whole episode at once. */
export const replayOf = <T extends GameTypes>(
  game: Game<T>,
  episode: T["episode"],
  labels?: Labels,
): Replay<T> => runToEnd(new Replay(game, episode, labels).scan());

/** Of an episode that was scanned as it was played. */
export const replayFrom = <T extends GameTypes>(
  game: Game<T>,
  scanned: Scanned<T>,
  labels?: Labels,
): Replay<T> => new Replay(game, scanned.episode, labels).extend(scanned.progress).complete(scanned.result);
