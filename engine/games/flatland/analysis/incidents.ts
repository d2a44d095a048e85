import type { Fallback } from "../../../analysis/fallbacks.ts";
import { isLive, type Incident, type IncidentKind } from "../../../core/findings.ts";
import type { Ref } from "../../../text/prose.ts";
import { cellAt } from "../rules/grid.ts";
import { trainId } from "../rules/trains.ts";

export const INCIDENT_KINDS: Record<FlatlandIncident["kind"], IncidentKind> = {
  deadlock: { label: "Deadlock", severity: "severe" },
  jam: { label: "Jam", severity: "warning" },
  breakdown: { label: "Delaying breakdown", severity: "minor" },
  fallback: { label: "Fallback", severity: "failure" },
};

export interface CycleMember {
  unit: Ref;
  /** In the cycle at its longest. */
  waitsFor: Ref;
  /** Whom it waited for when it joined, and then each change as the cycle grew. */
  waits: { tick: number; unit: Ref }[];
  cell: [x: number, y: number];
  /** When it came onto the section or switch where it is stuck, by departing or by moving. */
  committedTick: number;
  /** When the cycle took it in. Later than the start for a train that lengthened it. */
  joinedTick: number;
}

/** One cycle of a knot, from the tick it closes until a member moves. */
export interface Deadlock extends Incident {
  kind: "deadlock";
  /** In waiting order. */
  members: CycleMember[];
  /** The trains that queued behind it. */
  victims: Ref[];
  /** No order can free any member, from `permanentTick` on. */
  permanent: boolean;
  permanentTick: number | null;
  /** The member that moved. */
  freedBy: Ref | null;
  /** When the game's own flag named it to the seats. */
  flagged: { startTick: number; endTick: number | null }[];
  /** The ticks that members and victims stood for, together. */
  cost: number;
}

/** The game's jam flag, from going up to coming down. `units` is every train that it named. */
export interface Jam extends Incident {
  kind: "jam";
  /** The train at the head of the queue when the flag went up, and the ledger cause that it stood for. */
  head: Ref;
  cause: string;
}

/** A breakdown that at some tick was all that stopped its train. The others are left to the log. */
export interface Breakdown extends Incident {
  kind: "breakdown";
  cell: [x: number, y: number];
  /** The ticks for which it keeps the train still, if it runs its course. */
  ticks: number;
}

export type FlatlandIncident = Deadlock | Jam | Breakdown | Fallback;

export const isDeadlock = (incident: Incident): incident is Deadlock => incident.kind === "deadlock";

/** The members that closed the cycle. Any others lengthened it later. */
export const foundersOf = ({ members, startTick }: Deadlock): CycleMember[] =>
  members.filter(({ joinedTick }) => joinedTick === startTick);

/** The founder that came last onto the section or switch where it stuck. */
export const lastToCommit = (deadlock: Deadlock): CycleMember =>
  foundersOf(deadlock).reduce((a, b) => (b.committedTick > a.committedTick ? b : a));

export const deadlockCell = (deadlock: Deadlock): number => cellAt(...lastToCommit(deadlock).cell);

/** The latest deadlock of which a train is a member at a tick. */
export const deadlockHolding = (incidents: Incident[], train: number, tick: number): Deadlock | undefined =>
  incidents
    .filter(isDeadlock)
    .findLast(
      (deadlock) =>
        isLive(deadlock, tick) &&
        deadlock.members.some(({ unit, joinedTick }) => unit === trainId(train) && joinedTick <= tick),
    );
