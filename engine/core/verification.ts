import { counted } from "../text/prose.ts";
import type { Checker, Mismatch } from "./checker.ts";
import type { Episode, Seal } from "./episode.ts";
import type { Simulation } from "./game.ts";

export interface Verification {
  status: "verified" | "unchecked" | "diverged";
  /** What agreed with our simulation, such as "496 hashes" and "the results". */
  checked: string[];
  /** The last tick whose check passed, or −1. */
  checkedThrough: number;
  mismatch: Mismatch | null;
}

/** Keeps the tally of one pass over an episode, whether it came from a file or a link. */
export class Verifier {
  checkedThrough = -1;
  mismatch: Mismatch | null = null;
  private passed = 0;
  private sealHeld = false;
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
      this.sealHeld = true;
      if (!this.seal.unproven) this.checkedThrough = tick;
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

  /** Null if the episode came from a link and is not the episode that was sealed. */
  finish(): Verification | null {
    if (this.seal) return this.sealHeld ? sealedVerification(this.seal) : null;
    const results = this.mismatch ?? this.checker.finish();
    const mismatch = typeof results === "string" ? null : results;
    const checked = this.passed > 0 ? [counted(this.passed, ...this.checker.noun)] : [];
    if (results === "match") checked.push("the results");
    // An episode with no ticks has nothing to check but its results.
    if (results === "match" && this.simulation.tick === 0) this.checkedThrough = 0;
    const status = mismatch ? "diverged" : this.checkedThrough >= 0 ? "verified" : "unchecked";
    return { status, checked, checkedThrough: this.checkedThrough, mismatch };
  }
}

function sealedVerification({ status, tick, firstMismatchTick, unproven }: Seal): Verification {
  const message = "The file that this link was made from failed its check here.";
  const diverged = status === "diverged";
  return {
    status,
    checked: [diverged ? `the link's hash of tick ${tick}` : "the link's final hash"],
    checkedThrough: unproven ? -1 : tick,
    mismatch: diverged ? { tick: firstMismatchTick ?? tick, unit: null, message } : null,
  };
}
