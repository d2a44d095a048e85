import { baselineBehind } from "./fork.ts";
import type { GameTypes } from "./game.ts";
import type { Play } from "./turn-loop.ts";

/** A rule that a prompt can hold. Each game adds the function that follows it, from the seat's view alone. */
export interface Tactic {
  id: string;
  /** The idea, in a few words. */
  title: string;
  /** The rule, in the view's own field names, and exact enough to be rewritten as code. */
  text: string;
}

export interface Amended<T extends GameTypes = GameTypes> {
  decision: T["decision"];
  /** The tactics that changed something. */
  used: string[];
  /** Restores what the tactics replaced, where the next decision is silent. Otherwise one hold would last for ever. */
  handBack?(next: T["decision"]): T["decision"];
}

/** An episode that is played only for its result: with no hashes, records or analysis. */
export interface Rehearsal<T extends GameTypes = GameTypes> {
  simulation: T["simulation"];
  /** Whether no further turn can change the result. */
  isOver(): boolean;
  playTurn(turn: number, decisions: T["decision"][]): void;
  /** In trains on time or parcels. */
  result(seat: number): number;
}

/** A game's tactics in words. Plain data. */
export interface Playbook {
  tactics: Tactic[];
  /** What a prompt says before its rules. */
  opening: string;
  /** What the tactics mean by a word, under a pattern for the words that call for it. */
  glossary: Record<string, string>;
  /** A gain below this is not worth a sentence. */
  leastGain: number;
}

/** A game's tactics, and what it takes to try them. */
export interface Tactics<T extends GameTypes = GameTypes> {
  playbook: Playbook;
  /** Those worth trying together, each in the playbook's order. The first is the best for most players. */
  combinations: string[][];
  /** Takes the seat's view of the turn now due, and then applies any tactics to a decision, in the order given. */
  amender(simulation: T["simulation"], seat: number): (decision: T["decision"], ids: string[]) => Amended<T>;
  /**
   * For a player who cannot be asked again: fits a recorded decision to a world that has parted from the
   * recording. In the recording's own world it changes nothing.
   */
  standIn(
    episode: T["episode"],
  ): (simulation: T["simulation"], seat: number, turn: number, recorded: T["decision"]) => T["decision"];
  /** What a decision sets: the value of each subject, as edits spell them. */
  settingsOf(episode: T["episode"], seat: number, decision: T["decision"]): Map<string, string>;
  rehearsal(episode: T["episode"]): Rehearsal<T>;
}

const rulesOf = ({ tactics }: Playbook, ids: string[]): string[] =>
  ids.map((id) => tactics.find((tactic) => tactic.id === id)!.text);

/** The meaning of each word that these tactics need. */
export const glossaryFor = (playbook: Playbook, ids: string[]): string[] =>
  Object.entries(playbook.glossary)
    .filter(([word]) => rulesOf(playbook, ids).some((rule) => RegExp(`\\b(${word})`).test(rule)))
    .map(([, meaning]) => meaning);

export function promptFor(playbook: Playbook, ids: string[]): string {
  const rules = rulesOf(playbook, ids).map((rule, index) => `${index + 1}. ${rule}`);
  return [[playbook.opening, ...glossaryFor(playbook, ids)].join(" "), ...rules].join("\n");
}

/** Leaves out the functions, so that the words can cross to another thread. */
export const wordsOf = ({ id, title, text }: Tactic): Tactic => ({ id, title, text });

/** Applies tactics to one decision. They stand for a prompt, which has no say in a turn that the fallback played. */
export function amenderFor<T extends GameTypes>(
  tactics: Tactics<T>,
  simulation: T["simulation"],
  seat: number,
  decision: T["decision"],
): (ids: string[]) => Amended<T> {
  if (decision.source === "fallback") return () => ({ decision, used: [] });
  const amend = tactics.amender(simulation, seat);
  return (ids) => amend(decision, ids);
}

/**
 * What a seat's player would decide in a world that has parted from the episode. With `redecide`, a baseline
 * is asked again. Any other player's recording stands in.
 */
export function ownDecisions<T extends GameTypes>(play: Play<T>, tactics: Tactics<T>, episode: T["episode"]) {
  const recorded = play.recorded(episode);
  const standIn = tactics.standIn(episode);
  return (simulation: T["simulation"], seat: number, turn: number, redecide: boolean): T["decision"] => {
    const decision = recorded(seat, turn);
    const baseline = redecide && baselineBehind(play, decision);
    const { source, failures } = decision;
    if (baseline) return { ...(baseline(simulation, seat, turn) as T["decision"]), source, failures };
    return source === "fallback" ? decision : standIn(simulation, seat, turn, decision);
  };
}
