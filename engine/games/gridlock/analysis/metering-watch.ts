import { SEATS } from "../../../core/episode.ts";
import { ticksByReason } from "../rules/notes.ts";
import { HELD_BY_CAP, HELD_BY_SPREAD } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";

/** Van-ticks for which a seat's own plan kept loaded vans in the depot, in one turn. */
export interface MeteredTurn {
  turn: number;
  byCap: number;
  bySpread: number;
}

/** Finds the turn in which each seat held back most. */
export class MeteringWatch {
  readonly worst: MeteredTurn[] = SEATS.map(() => ({ turn: 0, byCap: 0, bySpread: 0 }));
  private readonly state: State;
  private readonly before = SEATS.map(() => ({ byCap: 0, bySpread: 0 }));

  constructor(state: State) {
    this.state = state;
  }

  closeTurn(turn: number): void {
    for (const seat of SEATS) {
      const ticks = ticksByReason(this.state, seat);
      const byCap = ticks[HELD_BY_CAP] - this.before[seat].byCap;
      const bySpread = ticks[HELD_BY_SPREAD] - this.before[seat].bySpread;
      const worst = this.worst[seat];
      if (byCap + bySpread > worst.byCap + worst.bySpread) this.worst[seat] = { turn, byCap, bySpread };
      this.before[seat] = { byCap: ticks[HELD_BY_CAP], bySpread: ticks[HELD_BY_SPREAD] };
    }
  }
}
