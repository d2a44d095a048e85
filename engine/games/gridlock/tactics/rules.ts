import type { Tactic } from "../../../core/tactics.ts";
import { NONE } from "../rules/city.ts";
import type { Levers } from "../rules/plan.ts";
import type { SeatView } from "../seat-view.ts";

/** All that the tactics read of a view. The rest would cost a tenth as much as playing the turn. */
type Glance = { city: Pick<SeatView["city"], "jam_index"> };

export interface DialTactic extends Tactic {
  /** The dials to set, if any. */
  amend(view: Glance, plan: Levers): Partial<Levers> | false;
}

/** The dispatcher's busiest cities stay below this, and those that lock pass it. */
const JAMMED = 50;

export const nearestFirst: DialTactic = {
  id: "nearest-first",
  title: "Deliver the nearest orders first",
  text: 'Set priority to "near", however long you.backlog is.',
  amend: () => ({ priority: "near" }),
};

/** At 0 vans pile into one lane, and near 100 they go far round a short queue. */
export const moderateWeight: DialTactic = {
  id: "moderate-weight",
  title: "Go round queues, but not far",
  text: "Set congestion_weight to 35.",
  amend: () => ({ congestion_weight: 35 }),
};

export const replanEarly: DialTactic = {
  id: "replan-early",
  title: "Look for another route at the first queue",
  text: "Set patience to 0.",
  amend: () => ({ patience: 0 }),
};

export const quickRelease: DialTactic = {
  id: "quick-release",
  title: "Do not keep loaded vans waiting at the depot",
  text: "If spread is above 40, set it to 40.",
  amend: (_, { spread }) => spread > 40 && { spread: 40 },
};

export const noDistricts: DialTactic = {
  id: "no-districts",
  title: "Favour and avoid no district",
  text: 'Set corridor and avoid to "none".',
  amend: () => ({ corridor: NONE, avoid: NONE }),
};

export const fullDispatch: DialTactic = {
  id: "full-dispatch",
  title: "Send out every van while traffic flows",
  text: `If city.jam_index is below ${JAMMED}, set dispatch to 100.`,
  amend: ({ city }) => city.jam_index < JAMMED && { dispatch: 100 },
};

export const meter: DialTactic = {
  id: "meter",
  title: "Hold vans back in a jam",
  text: `If city.jam_index is ${JAMMED} or more and dispatch is above 60, set dispatch to 60.`,
  amend: ({ city }, { dispatch }) => city.jam_index >= JAMMED && dispatch > 60 && { dispatch: 60 },
};
