import type { Explainer } from "./explainer.ts";
import type { Findings, Incident, LedgerRow } from "./findings.ts";
import type { Outcome } from "./episode.ts";
import type { Cursor, Game, GameTypes } from "./game.ts";
import { runToEnd } from "./work.ts";
import { scan, type ScanResult } from "./scan.ts";
import { Timeline } from "./timeline.ts";
import type { Verification } from "./verification.ts";

/** An episode, scanned: checked, analysed and ready to seek in. */
export class Replay<T extends GameTypes = GameTypes> {
  readonly timeline: Timeline<T>;
  readonly verification: Verification;
  readonly findings: Findings<T["details"]>;
  /** From our simulation, even after a failed check. */
  readonly outcome: Outcome;
  private builtExplainer: Explainer<T["simulation"]> | undefined;

  constructor(timeline: Timeline<T>, result: ScanResult<T>) {
    timeline.complete(result);
    this.timeline = timeline;
    this.verification = result.verification;
    this.findings = result.findings;
    this.outcome = result.outcome;
  }

  /** The game's id: `flatland` or `gridlock`. */
  get game(): string {
    return this.rules.id;
  }

  get rules(): Game<T> {
    return this.timeline.game;
  }

  get episode(): T["episode"] {
    return this.timeline.episode;
  }

  get status(): Verification["status"] {
    return this.verification.status;
  }

  /** The episode's last tick. After a failed check, the file's word counts and not ours. */
  get ticks(): number {
    const { mismatch } = this.verification;
    const { lastTick } = this.timeline;
    return mismatch ? Math.max(this.episode.recordedTicks ?? lastTick, mismatch.tick) : lastTick;
  }

  /** What happened: our outcome or, after a failed check, the file's own, if it has one. */
  get result(): Outcome | null {
    return this.verification.mismatch ? this.episode.recordedOutcome : this.outcome;
  }

  get incidents(): Incident[] {
    return this.findings.incidents;
  }

  get ledger(): LedgerRow[] {
    return this.findings.ledger;
  }

  get explainer(): Explainer<T["simulation"]> {
    return (this.builtExplainer ??= this.rules.explainer(this));
  }

  cursor(): Cursor<T> {
    return this.timeline.cursor();
  }
}

/** Scans a whole episode at once. */
export function replayOf<T extends GameTypes>(game: Game<T>, episode: T["episode"]): Replay<T> {
  const timeline = new Timeline(game, episode);
  const result = runToEnd(scan(game, episode), (progress) => timeline.extend(progress));
  return new Replay(timeline, result);
}
