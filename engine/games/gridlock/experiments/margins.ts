/**
 * Splits a lead into plans, depot and luck. Depots are not equal, since the signals' offsets and the order of
 * service favour some. So each redraw of the tie noise is played as recorded, and with the two seats' plans
 * swapped: half the difference of the two margins is the plans', and their mean the depots'.
 */
import { maxBy, round } from "es-toolkit";
import { meanInterval, type Interval } from "../../../analysis/interval.ts";
import { earlierEdits, isInForce } from "../../../core/edit.ts";
import { digestAt, policyAt } from "../../../core/provenance.ts";
import { partText, type LeadPart, type Margin } from "../../../core/review.ts";
import type { Work } from "../../../core/work.ts";
import { capitalised, seatLink, sentences } from "../../../text/phrases.ts";
import { counted, prose, type Prose } from "../../../text/prose.ts";
import type { GridlockEpisode } from "../episode.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { districtOf, mirrored, nodeAt, districtPair, NONE } from "../rules/city.ts";
import type { Plan } from "../rules/plan.ts";
import type { GridlockReplay } from "../types.ts";
import { changedLevers } from "../words.ts";
import { changeOf } from "./changes.ts";
import { decimalsFor, measuring } from "./effects.ts";
import { scenarioOf, rerunsOf, type Run } from "./reruns.ts";

/** Less than a parcel is never credited, however sure. */
export const LEAST_CREDITED = 1;
/** Unless the city may lock, so many redraws usually settle what the plans were worth. */
const FIRST_REDRAWS = 12;
/** A large effect is settled once it is known to this share of itself. */
const CLOSE_ENOUGH = 1 / 20;

export interface Split extends Margin {
  parts: [plans: LeadPart, depot: LeadPart, luck: LeadPart];
  /** The parts, unrounded. */
  plans: number;
  depot: number;
  /** Half the width of its 95% interval, which `luck` shares. */
  depotError: number;
  luck: number;
  /** One seat's plans are shown to be better by a parcel or more. */
  credited: boolean;
  /** Why neither's are, as a clause. */
  doubt: string | null;
}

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
  return rerunsOf(replay).playAll(measuring({ ...scenarioOf([]), plans: whatIf ? plans : undefined }));
}

/**
 * By turn: whether one policy made both seats' plans. One that reacts to its depot's traffic writes other plans from
 * each depot, and a swap would credit it over itself. A digest says most, and an account's name least.
 */
function onePolicyTurns(episode: GridlockEpisode, seats: Pairing): boolean[] {
  const makerOf = (seat: number, turn: number) => {
    const { source } = episode.plans[turn][seat];
    if (source === "fallback") return BASELINE_NAMES[0];
    const named = digestAt(episode, seat, turn) ?? policyAt(episode, seat, turn) ?? episode.labels?.[seat];
    return named ?? (episode.seats[seat].name || seat);
  };
  const edits = earlierEdits(episode, changeOf).filter(({ seat, lever }) => lever && seats.includes(seat));
  return episode.plans.map(
    (_, turn) =>
      makerOf(seats[0], turn) === makerOf(seats[1], turn) && !edits.some(({ edit }) => isInForce(edit, turn)),
  );
}

function madeSamePlans(episode: GridlockEpisode, [a, b]: Pairing): boolean {
  const matches = (others: Plan[][], seat: number) =>
    episode.plans.every((plans, turn) => changedLevers(plans[a], others[turn][seat]).length === 0);
  // Where both name one district, it is the depot that makes it near or far.
  return matches(episode.plans, b) || matches(swappedPlans(episode, [a, b]), a);
}

const isSlight = ({ low, high }: Interval): boolean => Math.max(-low, high) < LEAST_CREDITED;

const isPlain = ({ mean, low, high }: Interval): boolean =>
  Math.max(low, -high) >= LEAST_CREDITED && high - mean <= Math.max(1, CLOSE_ENOUGH * Math.abs(mean));

export function* splitLead(replay: GridlockReplay, seats: Pairing, recorded: Run[]): Work<Split> {
  const { episode, outcome } = replay;
  const [ahead, behind] = seats;
  const marginIn = ({ delivered }: Run) => delivered[ahead] - delivered[behind];
  const partsWith = (swapped: Run[]) =>
    [-1, 1].map((sign) =>
      meanInterval(swapped.map((run, redraw) => (marginIn(recorded[redraw]) + sign * marginIn(run)) / 2)),
    );
  const isOnePolicy = onePolicyTurns(episode, seats);
  // A league's file names only the account, which may have entered two versions.
  const isPolicyKnown = policyAt(episode, ahead, 0) ?? episode.labels?.[ahead];
  const sameness = isPolicyKnown ? "both ran one policy" : "one player held both seats";
  const identical = madeSamePlans(episode, seats) ? "their plans were identical" : null;
  const likeness = isOnePolicy.every(Boolean) ? sameness : identical;

  let swapped = recorded;
  if (!likeness) {
    const plans = swappedPlans(episode, seats).map((both, turn) =>
      isOnePolicy[turn] ? episode.plans[turn] : both,
    );
    const specs = measuring({ ...scenarioOf([]), plans });
    swapped = yield* rerunsOf(replay).playAll(specs.slice(0, FIRST_REDRAWS));
    const [soFar] = partsWith(swapped);
    if (!isSlight(soFar) && !isPlain(soFar))
      swapped.push(...(yield* rerunsOf(replay).playAll(specs.slice(FIRST_REDRAWS))));
  }
  const [plans, depot] = partsWith(swapped);
  const lead = outcome.scores[ahead] - outcome.scores[behind];
  const parts = partsOf(lead, plans, depot);
  const credited = parts[0].sure;
  const slightness = isSlight(plans)
    ? "the plans made less than a parcel's difference"
    : "neither's plans were shown to be a parcel better";
  const split = {
    seats,
    lead,
    parts,
    featured: false,
    plans: plans.mean,
    depot: depot.mean,
    depotError: depot.high - depot.mean,
    luck: lead - plans.mean - depot.mean,
    credited,
    doubt: credited ? null : (likeness ?? slightness),
  };
  return { ...split, text: splitText(episode, split) };
}

/** Rounded here and nowhere else. Luck takes up the rounding, so that they add up. */
function partsOf(lead: number, ...measured: Interval[]): Split["parts"] {
  const decimals = Math.min(...measured.map(decimalsFor));
  const part = (label: string, value: number, error: number): LeadPart => ({
    label,
    value: round(value, decimals) || 0,
    error: round(error, decimals),
    sure: Math.abs(value) > error && Math.abs(value) >= LEAST_CREDITED,
  });
  const [plans, depot] = measured.map(({ mean, high }, index) =>
    part(index ? "Depot" : "Plans", mean, high - mean),
  );
  return [plans, depot, part("Luck", lead - plans.value - depot.value, measured[1].high - measured[1].mean)];
}

function splitText(episode: GridlockEpisode, { seats, lead, parts, doubt }: Omit<Split, "text">): Prose {
  const [ahead, behind] = seats.map((seat) => seatLink(episode, seat));
  const result = lead > 0 ? prose`beat ${behind} by ${lead}` : prose`tied with ${behind}`;
  const figures = parts.map((part) => `${part.label.toLowerCase()} ${partText(part)}`).join(", ");
  return sentences(
    prose`${ahead} ${result}: ${figures}.`,
    doubt
      ? [`${capitalised(doubt)}.`]
      : prose`${parts[0].value > 0 ? ahead : behind}'s plans were the better on these orders.`,
  );
}

/** The larger of plans and depot, of those shown to have mattered. */
export const realEffectOf = ({ parts: [plans, depot] }: Split): LeadPart | undefined =>
  maxBy(
    [plans, depot].filter(({ sure }) => sure),
    ({ value }) => Math.abs(value),
  );

/** What a lead comes to, in the game's words. */
export function splitHeadline(episode: GridlockEpisode, split: Split): Prose {
  const { seats, lead, parts, doubt } = split;
  const [ahead, behind] = seats.map((seat) => seatLink(episode, seat));
  const effect = realEffectOf(split);
  if (!effect) return prose`Nothing but luck was shown to set ${ahead} apart from ${behind}: ${doubt!}.`;
  const amount = `about ${counted(Math.abs(effect.value), "parcel")}`;
  if (effect === parts[0]) {
    // It is a gap between two seats, and no gain that either could have had by itself.
    if (effect.value > 0) return prose`On plans alone, ${behind} was ${amount} behind ${ahead}.`;
    return prose`${behind} ${lead > 0 ? "lost to" : "tied with"} ${ahead}, but on plans alone was ${amount} ahead.`;
  }
  const [favoured, other] = effect.value > 0 ? [ahead, behind] : [behind, ahead];
  const plans =
    doubt ??
    prose`${parts[0].value > 0 ? ahead : behind}'s plans were the better by ${Math.abs(parts[0].value)}`;
  return prose`${favoured}'s depot was worth ${amount} more than ${other}'s; ${plans}.`;
}
