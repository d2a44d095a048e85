import type { Fallback } from "../../../analysis/fallbacks.ts";
import type { Incident, IncidentKind } from "../../../core/findings.ts";

export const INCIDENT_KINDS: Record<GridlockIncident["kind"], IncidentKind> = {
  ring: { label: "Ring", severity: "severe" },
  gridlock: { label: "Gridlock", severity: "severe" },
  spillback: { label: "Spillback", severity: "warning" },
  starved: { label: "Starved approach", severity: "warning" },
  jam: { label: "Jam", severity: "minor" },
  fallback: { label: "Fallback", severity: "failure" },
};

/** `returns` counts the times that it ended and came back. */
interface Spell extends Incident {
  returns?: number;
}

/** Full lanes that each wait for the next. `units` are their stop-line vans. */
export interface Ring extends Incident {
  kind: "ring";
  lanes: number[];
  vansBySeat: number[];
  /** Where a member wants to turn back after delivering, or `NONE`. */
  uTurnNode: number;
}

/** Two or more full lanes behind one stop line. `lanes` and `vansBySeat` are as at `peakTick`. */
export interface Spillback extends Spell {
  kind: "spillback";
  rootLane: number;
  lanes: number[];
  vansBySeat: number[];
  peakTick: number;
  /** Of all the lanes that were ever in the tree: the first to fill, when, and whose vans it held. */
  firstFull: { lane: number; tick: number; vansBySeat: number[] };
}

/** A stop line whose van keeps losing its exit to other approaches. */
export interface Starved extends Spell {
  kind: "starved";
  lane: number;
  wantedLane: number;
  /** Where the last van to take the exit came from, or `NONE` for a depot. */
  rivalLane: number;
  passedOver: number;
  longestWait: number;
}

/** The game's `gridlock` events for one district. `lanes` and `vansBySeat` are as at the first. */
export interface Gridlock extends Spell {
  kind: "gridlock";
  district: number;
  events: number;
  lanes: number[];
  vansBySeat: number[];
}

/** The game's `jam` events for one lane. */
export interface Jam extends Spell {
  kind: "jam";
  lane: number;
  events: number;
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
export class Spells<I extends Spell> {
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
