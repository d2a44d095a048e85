import { SEAT_COUNT } from "../../../core/episode.ts";
import type { State } from "../rules/state.ts";

/** Who has more parcels than any other seat, and has had at every tick since which. */
export class LeadWatch {
  lead: { seat: number; since: number } | null = null;

  observe({ delivered, tick }: State): void {
    let leader = 0;
    let tied = false;
    for (let seat = 1; seat < SEAT_COUNT; seat++) {
      if (delivered[seat] < delivered[leader]) continue;
      tied = delivered[seat] === delivered[leader];
      leader = seat;
    }
    if (tied) this.lead = null;
    else if (leader !== this.lead?.seat) this.lead = { seat: leader, since: tick[0] };
  }
}
