import { isEqual, maxBy, memoize, pick, uniq } from "es-toolkit";
import type { Lesson } from "../../../../core/review.ts";
import { agreeing, sentences } from "../../../../text/phrases.ts";
import { counted, link, prose, signed, type Prose } from "../../../../text/prose.ts";
import { deadlockCell, isDeadlock, type Deadlock } from "../../analysis/incidents.ts";
import { surroundingRef } from "../../refs.ts";
import { NONE } from "../../rules/grid.ts";
import type { Network } from "../../rules/network.ts";
import { Verb } from "../../rules/orders.ts";
import { has, trainIds, trainIndex, type TrainSet } from "../../rules/trains.ts";
import type { FlatlandReplay } from "../../types.ts";
import { nodeName, sectionName, surroundingLink, trainLink, trainList } from "../../words.ts";
import type { Sandbox, Witness } from "../sandbox.ts";
import { witnessEdits } from "../scripts.ts";
import { tellStep, type ToldStep } from "./lesson-steps.ts";
import { Trace } from "./trace.ts";

const LABELS = {
  deadlock: "A deadlock could have been prevented",
  "free-exit": "A free exit from a deadlock was not taken",
  "needless-stop": "A train was held or parked when another order was better",
  "needless-detour": "A detour was ordered when another order was better",
  "missed-hold": "A train ran on when stopping it was better",
  "missed-siding": "A train ran on when parking it was better",
  "missed-route": "A train ran on when another way was better",
};

interface Subject {
  kind: keyof typeof LABELS;
  title: Prose;
  cell: number;
  deadlock?: Deadlock;
}

/** A lesson is named for the deadlock that it undoes, unless another is, or else for what its first order does. */
export function tellLesson(
  replay: FlatlandReplay,
  sandbox: Sandbox,
  witness: Witness,
  expected: Lesson["expected"],
  others: Lesson[],
): Lesson {
  const { episode, incidents } = replay;
  const { changes, onTime } = witness;
  const { network } = sandbox.simulation;
  const runWith = memoize((count: number) => new Trace(sandbox, changes.slice(0, count)));
  const after = runWith(changes.length);
  const steps = changes.map((change) => {
    const earlier = changes.filter(({ turn }) => turn < change.turn);
    const next = changes.find(({ turn, train }) => train === change.train && turn > change.turn);
    return tellStep(episode, change, { before: runWith(earlier.length), after }, next?.turn ?? Infinity);
  });

  const [saved, lost] = [onTime & ~sandbox.unchanged.onTime, sandbox.unchanged.onTime & ~onTime];
  const savedFrom = ({ units, victims }: Deadlock) =>
    [...units, ...victims].filter((id) => has(saved, trainIndex(id))).length;
  const undone = incidents
    .filter(isDeadlock)
    .filter(savedFrom)
    .flatMap((deadlock) => undoing(network, deadlock, after.deadlocks, steps[0]) ?? []);
  const plain = subjectOf(steps);
  const { kind, title, cell, deadlock } = maxBy(undone, (one) => savedFrom(one.deadlock!)) ?? plain;

  const clause = (trains: TrainSet, before = "") => {
    const ids = trainIds(trains);
    return prose`${trainList(ids)} ${before}${agreeing(ids.length, "is", "are")}`;
  };
  const place = surroundingLink(network, cell);
  const seats = uniq(steps.map(({ seat }) => seat));
  const gain = sandbox.gainOf(witness);
  return {
    kind,
    label: LABELS[kind],
    seat: seats.length === 1 ? seats[0] : null,
    place: { ref: place.ref!, label: place.label },
    title: others.some((other) => isEqual(other.title, title)) ? plain.title : title,
    text: sentences(
      kind === "deadlock" && prose`${trainList(deadlock!.units)} do not lock each other.`,
      prose`${clause(saved)} then on time${lost ? prose`, though ${clause(lost, "no longer ")}` : ""}.`,
    ),
    gain,
    expected,
    worth: `${signed(gain)} here, about ${signed(expected.mean, 1)} whatever breaks down`,
    tick: steps[0].tick,
    ref: steps[0].ref,
    incident: deadlock ? incidents.indexOf(deadlock) : null,
    edits: witnessEdits(episode, changes),
    steps: steps.map((step) => pick(step, ["seat", "tick", "ref", "advice", "text", "annotations"])),
  };
}

function undoing(
  network: Network,
  deadlock: Deadlock,
  remaining: Deadlock[],
  first: ToldStep,
): Subject | null {
  const { startTick, endTick, units } = deadlock;
  const cell = deadlockCell(deadlock);
  // A title has one line, so a place goes by its bare name.
  const where =
    network.edgeAt[cell] === NONE
      ? prose`at ${link(surroundingRef(network, cell), nodeName(network, cell))}`
      : prose`in ${link(surroundingRef(network, cell), sectionName(network, network.edgeAt[cell]))}`;
  // One that is only put off, or that forms without one of its trains, has not been prevented.
  const alike = remaining.filter((other) => other.units.filter((id) => units.includes(id)).length >= 2);
  if (alike.length === 0)
    return { kind: "deadlock", title: prose`Prevent the deadlock ${where}`, cell, deadlock };
  const same = alike.find((other) => other.startTick === startTick);
  const isLedOut = first.ref === same?.freedBy && first.tick >= startTick;
  if (!isLedOut || same.endTick! >= (endTick ?? Infinity)) return null;
  return { kind: "free-exit", title: prose`Open the deadlock ${where}`, cell, deadlock };
}

function subjectOf([{ does, replaced, ref, other, cell }, ...rest]: ToldStep[]): Subject {
  const train = trainLink(trainIndex(ref));
  const missed = {
    stops: "missed-hold",
    parks: "missed-siding",
    diverts: "missed-route",
    releases: "missed-route",
  } as const;
  const needless = replaced.verb === Verb.route ? "needless-detour" : "needless-stop";
  const kind = replaced.verb === Verb.run ? missed[does] : needless;
  const titles = {
    stops: prose`Stop ${train}`,
    parks: prose`Park ${train}`,
    diverts: prose`Send ${train} another way`,
    releases: prose`Let ${train} go on`,
  };
  const isAvoiding = other !== null && does !== "releases";
  const first = isAvoiding ? prose`Keep ${train} clear of ${trainLink(other)}` : titles[does];
  const more = rest.length > 0 ? `, and ${counted(rest.length, "more order")}` : "";
  return { kind, cell, title: prose`${first}${more}` };
}
