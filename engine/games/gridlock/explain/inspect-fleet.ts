import { sum } from "es-toolkit";
import { factSection, type Facts, type Sheet } from "../../../analysis/explaining.ts";
import { percent, shortList } from "../../../text/phrases.ts";
import { counted, listOf, prose, quote } from "../../../text/prose.ts";
import { CAUSES } from "../analysis/ledger.ts";
import { meanTripSeconds } from "../results.ts";
import { orderDestination, ORDERS_SHOWN } from "../rules/depots.ts";
import { ticksByReason, vansWithReason } from "../rules/notes.ts";
import { LEVERS } from "../rules/plan.ts";
import { EXIT_BLOCKED, REASONS } from "../rules/reasons.ts";
import type { State } from "../rules/state.ts";
import { fleetOf } from "../rules/vans.ts";
import type { GridlockReplay } from "../types.ts";
import { LEVER_LABELS, leverValue, nodeLink, vanLink } from "../words.ts";

const VANS_NAMED = 3;

/** A seat and its depot share one page. */
export function inspectFleet(
  { episode }: GridlockReplay,
  state: State,
  seat: number,
  kind: "Fleet" | "Depot",
): Sheet {
  const { alias, name } = episode.seats[seat];
  const backlog = state.backlog[seat];
  const isBacklogFull = backlog >= state.config.backlogMax;
  const oldest = Array.from({ length: Math.min(ORDERS_SHOWN, backlog) }, (_, place) =>
    nodeLink(orderDestination(state, seat, place)),
  );
  const ticks = ticksByReason(state, seat);
  const byReason = (value: (reason: number) => Facts[string]): Facts =>
    Object.fromEntries(CAUSES.map(({ id, label }) => [label, value(REASONS.indexOf(id))]));
  const doing = byReason((reason) => {
    const vans = fleetOf(state, seat).filter((van) => state.reason[van] === reason);
    return vans.length > 0 && shortList(vans.map(vanLink), VANS_NAMED);
  });
  const spent = byReason((reason) => ticks[reason] > 0 && percent(ticks[reason], sum(ticks)));
  const plan = Object.fromEntries(
    LEVERS.map((lever) => [LEVER_LABELS[lever], leverValue(state.plans[seat], lever)]),
  );
  return {
    title: kind === "Depot" ? `${alias}'s depot` : alias,
    kind,
    seat,
    status: prose`${counted(state.delivered[seat], "parcel")} delivered, ${state.onRoad[seat]} of ${counted(state.config.fleetSize, "van")} on the road`,
    trouble: isBacklogFull || vansWithReason(state, seat, EXIT_BLOCKED) > 0,
    why: null,
    sections: [
      factSection("Now", {
        Player: quote(name),
        Depot: nodeLink(state.homes[seat]),
        Backlog: prose`${backlog} of ${state.config.backlogMax}${isBacklogFull ? ": new orders are lost" : ""}`,
        "Oldest orders": backlog > 0 && listOf(oldest),
        "Mean trip": state.delivered[seat] > 0 && `${meanTripSeconds(state, seat).toFixed(1)} s`,
      }),
      factSection("Its vans", doing),
      factSection("Plan in force", plan),
      ...(sum(ticks) > 0 ? [factSection("Van time so far", spent)] : []),
    ],
  };
}
