/**
 * Splits a lead into plans, depot and luck. Each redraw of the tie noise is played as recorded, and with the
 * two seats' plans swapped: half the difference of the two margins is the plans', and their mean the depots'.
 */
import { meanInterval } from "../../../analysis/interval.ts";
import type { Margin } from "../../../core/review.ts";
import type { Work } from "../../../core/work.ts";
import { seatLink, sentences } from "../../../text/phrases.ts";
import { prose, signed, type Prose } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { changedLevers } from "../words.ts";
import { districtOf, mirrored, nodeAt, districtPair, NONE } from "../rules/city.ts";
import type { Plan } from "../rules/plan.ts";
import type { GridlockReplay } from "../types.ts";
import { baselineOf } from "./candidates.ts";
import { intervalText, measuring } from "./effects.ts";
import { scenarioOf, rerunsOf, type Run } from "./reruns.ts";

/** Less than a parcel is never credited, however sure. */
export const LEAST_CREDITED = 1;

type Pairing = Margin["seats"];

/** Each of the two plays the other's plans, with the districts reflected into its own corner. */
function swappedPlans({ plans, seatDepots }: GridlockEpisode, [a, b]: Pairing): Plan[][] {
  const reflect = (district: number) => {
    const [x, y] = districtPair(district);
    return district === NONE
      ? NONE
      : districtOf(mirrored(nodeAt(3 * x, 3 * y), seatDepots[a] ^ seatDepots[b]));
  };
  const moved = (plan: Plan) => ({ ...plan, corridor: reflect(plan.corridor), avoid: reflect(plan.avoid) });
  return plans.map((turn) => turn.with(a, moved(turn[b])).with(b, moved(turn[a])));
}

/** The whole episode with the recorded plans, which not even a what-if's baseline may decide afresh. */
export function recordedRuns(replay: GridlockReplay): Work<Run[]> {
  const { plans, whatIf } = replay.episode;
  return runsUnder(replay, whatIf ? plans : undefined);
}

const runsUnder = (replay: GridlockReplay, plans?: Plan[][]) =>
  rerunsOf(replay).playAll(measuring({ ...scenarioOf([]), plans }));

export function* marginOf(replay: GridlockReplay, seats: Pairing, recorded: Run[]): Work<Margin> {
  const { episode, outcome } = replay;
  const [ahead, behind] = seats;
  const marginIn = ({ delivered }: Run) => delivered[ahead] - delivered[behind];
  const swapped = swappedPlans(episode, seats);
  const matches = (other: (turn: number) => Plan) =>
    episode.plans.every((plans, turn) => changedLevers(plans[ahead], other(turn)).length === 0);
  // Where both name one district, it is the depot that makes it near or far.
  const areIdentical =
    matches((turn) => episode.plans[turn][behind]) || matches((turn) => swapped[turn][ahead]);

  const others = areIdentical ? recorded : yield* runsUnder(replay, swapped);
  const [plans, { mean: depot, high }] = [-1, 1].map((sign) =>
    meanInterval(recorded.map((run, redraw) => (marginIn(run) + sign * marginIn(others[redraw])) / 2)),
  );
  const lead = outcome.scores[ahead] - outcome.scores[behind];
  const baseline =
    baselineOf(episode, ahead) === baselineOf(episode, behind) ? baselineOf(episode, ahead) : null;
  const isSure = plans.low > 0 || plans.high < 0;
  const credited = baseline === null && isSure && Math.abs(plans.mean) >= LEAST_CREDITED;

  const verdict = (): Prose => {
    if (baseline !== null) return prose`Both ran the ${baseline} baseline, so neither is credited.`;
    if (areIdentical) return prose`Their plans were identical, so neither is credited.`;
    if (!isSure) return prose`Neither seat's plans are shown to be better (${intervalText(plans)}).`;
    if (!credited) return prose`The plans made less than a parcel's difference, so neither is credited.`;
    const better = seatLink(episode, plans.mean > 0 ? ahead : behind);
    return prose`${better}'s plans were the better on these orders (${intervalText(plans)}).`;
  };
  const figures = {
    seats,
    lead,
    plans: plans.mean,
    depot,
    depotError: high - depot,
    luck: lead - plans.mean - depot,
  };
  return { ...figures, credited, text: sentences(splitText(episode, figures), verdict()) };
}

function splitText(
  episode: GridlockEpisode,
  { seats, lead, plans, depot, depotError }: Omit<Margin, "credited" | "text">,
): Prose {
  const [ahead, behind] = seats.map((seat) => seatLink(episode, seat));
  // Luck takes up the rounding, so that the parts as shown add up to the lead.
  const parts = [plans, depot].map((part) => Number(part.toFixed(1)));
  const [ofPlans, ofDepot, ofLuck] = [...parts, lead - parts[0] - parts[1]].map((part) => signed(part, 1));
  const result = lead > 0 ? prose`beat ${behind} by ${lead}` : prose`tied with ${behind}`;
  const doubt = depotError >= 1 ? ` ± ${depotError.toFixed(1)}` : "";
  return prose`${ahead} ${result}: plans ${ofPlans}, depot ${ofDepot}${doubt}, luck ${ofLuck}.`;
}

/** The verdict alone. */
export function plansText(episode: GridlockEpisode, { seats, lead, plans, credited }: Margin): Prose {
  const [ahead, behind] = seats.map((seat) => seatLink(episode, seat));
  if (!credited) return prose`Between ${ahead} and ${behind}, no plans are credited.`;
  const worth = `were worth ${Math.abs(plans).toFixed(1)} parcels more than`;
  if (plans > 0) return prose`${ahead}'s plans ${worth} ${behind}'s.`;
  return prose`${lead > 0 ? prose`${behind} came behind, but its` : prose`${behind}'s`} plans ${worth} ${ahead}'s.`;
}
