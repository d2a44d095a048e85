import type { Fallback } from "../../../analysis/fallbacks.ts";
import type { Incident, IncidentKind } from "../../../core/findings.ts";
import type { Filling } from "./spells.ts";

export const INCIDENT_KINDS: Record<GridlockIncident["kind"], IncidentKind> = {
  ring: { label: "Ring", severity: "severe" },
  gridlock: { label: "Gridlock", severity: "severe" },
  spillback: { label: "Spillback", severity: "warning" },
  starved: { label: "Starved approach", severity: "warning" },
  jam: { label: "Jam", severity: "minor" },
  fallback: { label: "Fallback", severity: "failure" },
};

/** `returns` counts the times that it ended and came back. */
interface Recurring extends Incident {
  returns?: number;
}

/** Full lanes that each wait for the next. `units` are their stop-line vans. */
export interface Ring extends Incident {
  kind: "ring";
  lanes: number[];
  vansBySeat: number[];
  /** Where a member wants to turn back after delivering, or `NONE`. */
  uTurnNode: number;
  /** The first lane of its queue as it closed. */
  firstFull: Filling;
}

/** Two or more full lanes behind one stop line. `lanes`, `vansBySeat` and `firstFull` are as at `peakTick`. */
export interface Spillback extends Recurring {
  kind: "spillback";
  rootLane: number;
  lanes: number[];
  vansBySeat: number[];
  peakTick: number;
  firstFull: Filling;
  /** Each lane that was its first at some tick. It has several if that lane left, or an older queue joined. */
  origins: Filling[];
}

/** A stop line whose van keeps losing its exit to other approaches. */
export interface Starved extends Recurring {
  kind: "starved";
  lane: number;
  wantedLane: number;
  /** Where the last van to take the exit came from, or `NONE` for a depot. */
  rivalLane: number;
  passedOver: number;
  longestWait: number;
}

/** The game's `gridlock` events for one district. `lanes` and `vansBySeat` are as at the first. */
export interface Gridlock extends Recurring {
  kind: "gridlock";
  district: number;
  events: number;
  lanes: number[];
  vansBySeat: number[];
}

/** The game's `jam` events for one lane. */
export interface Jam extends Recurring {
  kind: "jam";
  lane: number;
  events: number;
  /** The most vans that the lane held while it was flagged, first at `peakTick`. */
  mostVans: number;
  peakTick: number;
}

export type GridlockIncident = Ring | Spillback | Starved | Gridlock | Jam | Fallback;

export const incidentsOf = <K extends GridlockIncident["kind"]>(incidents: Incident[], kind: K) =>
  incidents.filter((incident) => incident.kind === kind) as Extract<GridlockIncident, { kind: K }>[];

/** The first ring that never opened. */
export const lastingRing = (incidents: Incident[]): Ring | undefined =>
  incidentsOf(incidents, "ring").find(({ endTick }) => endTick === null);

/** Trouble that returns to the same place within this many ticks is the same incident. */
const MERGE_TICKS = 240;

/** Incidents of one kind, each at a numbered place. One that flaps stays one incident. */
export class Recurrences<I extends Recurring> {
  readonly all: I[] = [];
  private readonly latest: (I | undefined)[];

  constructor(places: number) {
    this.latest = Array.from({ length: places });
  }

  /** The incident that is open there, or ended lately and is now reopened. */
  resume(place: number, tick: number): I | undefined {
    const incident = this.latest[place];
    if (!incident || tick - (incident.endTick ?? tick) > MERGE_TICKS) return undefined;
    if (incident.endTick !== null) incident.returns = (incident.returns ?? 0) + 1;
    incident.endTick = null;
    return incident;
  }

  begin(place: number, incident: I): I {
    this.all.push(incident);
    return (this.latest[place] = incident);
  }

  end(place: number, tick: number): void {
    const incident = this.latest[place];
    if (incident) incident.endTick ??= tick;
  }
}
