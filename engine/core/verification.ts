import { counted, type Ref } from "../text/prose.ts";
import type { Episode, Seal } from "./episode.ts";
import { InputError } from "./errors.ts";
import type { Simulation } from "./game.ts";

export interface Verification {
  /** Only checks that reach the episode's end verify it. With fewer or none it is unchecked. */
  status: "verified" | "unchecked" | "diverged";
  /** What agreed with our simulation, such as "496 hashes" and "the results". */
  checked: string[];
  /** The last tick whose check passed, or −1. */
  checkedThrough: number;
  mismatch: Mismatch | null;
}

export interface Mismatch {
  tick: number;
  /** The first unit that differs, where the file says enough to tell. */
  unit: Ref | null;
  /** What differs, as a sentence with both values. */
  message: string;
  /** Two hashes differ, which does not say in what. */
  hashOnly?: true;
}

/** Compares a running simulation with what its file recorded. */
export interface Checker {
  /** What one check is called, in the singular and the plural. */
  readonly noun: [one: string, many: string];
  /** The tick of the last check that the game writes, once the simulation has ended. */
  readonly lastCheckDue: number;
  /** Called at every tick from 0, after `settle`. "none" if the file records nothing there. */
  check(): "none" | "match" | Mismatch;
  /** Called at the end. It objects to checks that were never reached, and names the results that agree. */
  finish(): string | null | Mismatch;
}

/** Keeps the tally of one pass over an episode, whether it came from a file or a link. */
export class Verifier {
  checkedThrough = -1;
  private mismatch: Mismatch | null = null;
  private passed = 0;
  private readonly checker: Checker;
  private readonly simulation: Simulation;
  private readonly seal: Seal | undefined;

  constructor(checker: Checker, simulation: Simulation, episode: Episode) {
    this.checker = checker;
    this.simulation = simulation;
    this.seal = episode.seal;
  }

  check(): void {
    if (this.mismatch) return;
    const { tick } = this.simulation;
    if (this.seal) {
      if (tick !== this.seal.tick || this.simulation.hash !== this.seal.hash) return;
      this.passed++;
      this.checkedThrough = this.seal.checkedThrough;
      return;
    }
    const result = this.checker.check();
    if (result === "match") {
      this.passed++;
      this.checkedThrough = tick;
    } else if (result !== "none") {
      this.mismatch = result;
    }
  }

  finish(): Verification {
    if (this.seal) return this.finishSealed(this.seal);
    const { checker, passed } = this;
    const results = this.mismatch ?? checker.finish();
    const checked = passed > 0 ? [counted(passed, ...checker.noun)] : [];
    if (typeof results === "string") checked.push(results);
    else if (results)
      return { status: "diverged", checked, checkedThrough: this.checkedThrough, mismatch: results };
    // An episode that ends before its first check is due has only its results to go by.
    if (results && checker.lastCheckDue === 0) this.checkedThrough = Math.max(0, this.checkedThrough);
    const status = this.checkedThrough >= checker.lastCheckDue ? "verified" : "unchecked";
    return { status, checked, checkedThrough: this.checkedThrough, mismatch: null };
  }

  private finishSealed({ status, tick, firstMismatchTick, checkedThrough }: Seal): Verification {
    if (this.passed === 0 || (status !== "diverged" && tick !== this.simulation.tick)) {
      throw new InputError(
        "bad-link",
        "This link does not replay to the hash it was sealed with, so it is not the episode that was shared. Ask for the link again, or for the replay file.",
      );
    }
    const message = "The file that this link was made from failed its check here.";
    // The seal of an unchecked link is the sender's simulation, and says nothing of what happened.
    const checked = {
      verified: ["the link's final hash"],
      unchecked: [],
      diverged: [`the link's hash of tick ${tick}`],
    };
    return {
      status,
      checked: checked[status],
      checkedThrough,
      mismatch: status === "diverged" ? { tick: firstMismatchTick ?? tick, unit: null, message } : null,
    };
  }
}
