import { sum } from "es-toolkit";
import type { Sheet } from "../../../analysis/explaining.ts";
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
  const causes = CAUSES.map(({ id, label }) => ({ label, reason: REASONS.indexOf(id) }));
  const doing = causes.flatMap(({ label, reason }) => {
    const vans = fleetOf(state, seat).filter((van) => state.reason[van] === reason);
    return vans.length === 0 ? [] : [{ label, value: shortList(vans.map(vanLink), VANS_NAMED) }];
  });
  const spent = causes.flatMap(({ label, reason }) =>
    ticks[reason] > 0 ? [{ label, value: [percent(ticks[reason], sum(ticks))] }] : [],
  );
  const facts = [
    { label: "Player", value: [quote(name)] },
    { label: "Depot", value: [nodeLink(state.homes[seat])] },
    {
      label: "Backlog",
      value: prose`${backlog} of ${state.config.backlogMax}${isBacklogFull ? ": new orders are lost" : ""}`,
    },
    ...(backlog > 0 ? [{ label: "Oldest orders", value: listOf(oldest) }] : []),
    ...(state.delivered[seat] > 0
      ? [{ label: "Mean trip", value: prose`${meanTripSeconds(state, seat).toFixed(1)} s` }]
      : []),
  ];
  return {
    title: kind === "Depot" ? `${alias}'s depot` : alias,
    kind,
    seat,
    status: prose`${counted(state.delivered[seat], "parcel")} delivered, ${state.onRoad[seat]} of ${counted(state.config.fleetSize, "van")} on the road`,
    trouble: isBacklogFull || vansWithReason(state, seat, EXIT_BLOCKED) > 0,
    why: null,
    sections: [
      { title: "Now", facts },
      { title: "Its vans", facts: doing },
      {
        title: "Plan in force",
        facts: LEVERS.map((lever) => ({
          label: LEVER_LABELS[lever],
          value: leverValue(state.plans[seat], lever),
        })),
      },
      ...(spent.length > 0 ? [{ title: "Van time so far", facts: spent }] : []),
    ],
  };
}
