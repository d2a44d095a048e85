import type { MeteredTurn } from "./metering-watch.ts";

/** What the analyser keeps for the explainer, besides incidents and ledger. */
export interface Details {
  /** Van-ticks spent waiting for another van, by the lane at the root of the chain. */
  lossByLane: Int32Array;
  /** When each lane's own queue was longest. */
  worstTickByLane: Int32Array;
  /** By seat. */
  mostMetered: MeteredTurn[];
}
