/** An unbroken run of ticks that one train lost to one cause. */
export interface Spell {
  train: number;
  startTick: number;
  ticks: number;
}

/** What the analyser keeps for the explainer, besides incidents and ledger. */
export interface Details {
  /** By cell: the ticks that trains stood blocked there, and the first of them. */
  blockedAt: Int32Array;
  firstBlockedAt: Int32Array;
  /** By cause id: its longest spell. */
  longestSpells: Record<string, Spell>;
  /** By train: the first tick at which it left its shortest route, or 0. */
  firstDetourAt: Int32Array;
}
