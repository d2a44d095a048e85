import { InputError } from "../../../core/errors.ts";
import { prose, type Prose } from "../../../text/prose.ts";
import { AS_RECORDED, formatEdit, isInForce, type Edit } from "../../../core/edit.ts";
import { asItWas } from "../../../core/experiments.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { dispatcherLink, orderWords, trainLink, turnLink } from "../words.ts";
import { BASELINE_NAMES, type Baseline } from "../rules/baselines.ts";
import { ALIASES, trainCountOf, turnCountOf } from "../rules/config.ts";
import { networkNamed } from "../rules/network.ts";
import { orderKey, VALID_ORDERS, type Order } from "../rules/orders.ts";
import { trainId } from "../rules/trains.ts";

interface Timing {
  turn: number;
  lasting: boolean;
}
export interface OrderEdit extends Timing {
  train: number;
  order: Order;
}
interface Handover extends Timing {
  seat: number;
  /** Null takes a seat back from an earlier handover. */
  baseline: Baseline | null;
}

/** An edit, made sense of. */
export type DispatchEdit = OrderEdit | Handover;

export function resolveEdit({ config }: FlatlandEpisode, edit: Edit): DispatchEdit {
  const { turn, lasting } = edit;
  const refuse = (problem: string) =>
    new InputError("bad-edit", `${formatEdit(edit)} cannot be applied. ${problem}`);
  if (turn < 1 || turn > turnCountOf(config)) throw refuse(`Choose a turn from 1 to ${turnCountOf(config)}.`);
  const [subject, value] = [edit.subject.toLowerCase(), edit.value.toLowerCase()];

  const seat = ALIASES.findIndex((alias) => alias.toLowerCase() === subject);
  if (seat >= 0) {
    const baseline = BASELINE_NAMES.find((name) => name === value) ?? null;
    if (!baseline && value !== AS_RECORDED) throw refuse(`Hand a seat to ${BASELINE_NAMES.join(" or ")}.`);
    return { turn, lasting, seat, baseline };
  }

  const trainCount = trainCountOf(config);
  const train = Number(/^t(\d{1,2})$/.exec(subject)?.[1] ?? 0) - 1;
  if (train < 0 || train >= trainCount) {
    throw refuse(
      `Name a train from T01 to ${trainId(trainCount - 1)}, or one of the seats ${ALIASES.join(", ")}.`,
    );
  }
  const order = VALID_ORDERS.find((known) => orderKey(known).toLowerCase() === value);
  if (!order) {
    throw refuse(
      "An order is run, hold, siding:S1 to S6, or route: with a station (A to H), siding or junction (J1 to J9).",
    );
  }
  return { turn, lasting, train, order };
}

/** Those that apply at a turn. One that starts later comes later, and so takes over from a lasting one. */
export const changesAt = (changes: DispatchEdit[], turn: number): DispatchEdit[] =>
  changes.filter((change) => isInForce(change, turn)).sort((a, b) => a.turn - b.turn);

/** The baseline that the changes in force hand a seat to, if any. */
export const baselineFor = (inForce: DispatchEdit[], seat: number): Baseline | null =>
  inForce.filter((change) => "seat" in change).findLast((change) => change.seat === seat)?.baseline ?? null;

/** In its usual spelling. */
export function editOf(change: DispatchEdit): Edit {
  const { turn, lasting } = change;
  return "train" in change
    ? { turn, lasting, subject: trainId(change.train), value: orderKey(change.order) }
    : { turn, lasting, subject: ALIASES[change.seat], value: change.baseline ?? AS_RECORDED };
}

export function describeChange(episode: FlatlandEpisode, change: DispatchEdit): Prose {
  const { turnTicks, map } = episode;
  const turn = turnLink(turnTicks, change.turn, "train" in change ? trainId(change.train) : undefined);
  const when = change.lasting ? prose`From ${turn} on` : prose`At ${turn}`;
  if ("train" in change) {
    return prose`${when}, order ${trainLink(change.train)} to ${orderWords(networkNamed(map), change.order)}`;
  }
  return change.baseline
    ? prose`${when}, the ${change.baseline} plays ${dispatcherLink(change.seat)}`
    : prose`${when}, ${dispatcherLink(change.seat)} plays ${asItWas(episode)}`;
}
