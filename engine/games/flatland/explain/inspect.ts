import { memoize, sumBy } from "es-toolkit";
import {
  lazySection,
  overTheEpisode,
  storyOf,
  withHistory,
  type Sheet,
} from "../../../analysis/explaining.ts";
import type { Inspection, Explainer } from "../../../core/explainer.ts";
import { editsOf, takeoverValue } from "../../../core/edit.ts";
import { isReplyAt, isUsersPolicy, nameAt } from "../../../core/handovers.ts";
import { policyAt } from "../../../core/provenance.ts";
import { capitalised } from "../../../text/phrases.ts";
import { prose, quote, seatRef, type Prose, type Ref } from "../../../text/prose.ts";
import { Knot } from "../analysis/knots.ts";
import type { FlatlandEpisode } from "../episode.ts";
import { cellRef, placeRef, sectionRef, type Thing } from "../refs.ts";
import { scoresOf } from "../results.ts";
import { BASELINE_NAMES } from "../rules/baselines.ts";
import { ALIASES } from "../rules/config.ts";
import { membersOf, trainId } from "../rules/trains.ts";
import type { World } from "../rules/world.ts";
import type { ExplainerContext } from "./context.ts";
import type { Entry } from "./log.ts";
import {
  inspectCell,
  inspectPlace,
  inspectSection,
  trainSection,
  type TickContext,
} from "./inspect-place.ts";
import { seatFailures } from "./failures.ts";
import { inspectTrain } from "./inspect-train.ts";
import { placeLabel, sectionName, ticksText } from "../words.ts";

/** Shorter waits are the give and take of following another train, and would drown a history. */
const SHORTEST_NOTED_WAIT_TICKS = 4;
const SEAT_STORY: Entry["kind"][] = ["arrive", "deadlock", "freed", "fallback", "radio"];

export function directory({ network, end }: ExplainerContext): ReturnType<Explainer["directory"]> {
  const sections = network.edges.filter(({ id, cells }) => cells.length > 0 && !network.sidings.has(id));
  return [
    ...end.trains.map((_, train) => ({ ref: trainId(train), label: trainId(train), kind: "Train" })),
    ...ALIASES.map((label, seat) => ({ ref: seatRef(seat), label, kind: "Seat" })),
    ...[...network.places.values()].map((place) => {
      return { ref: placeRef(place), label: capitalised(placeLabel(place)), kind: capitalised(place.kind) };
    }),
    ...sections.map(({ id }) => ({ ref: sectionRef(id), label: sectionName(network, id), kind: "Section" })),
  ];
}

export function inspector(context: ExplainerContext, log: () => Entry[]) {
  const historyAt = memoize((ref: Ref) => historyOf(context.thingAt(ref)!, log()));
  return (world: World, ref: Ref): Inspection | null => {
    const thing = context.thingAt(ref);
    if (!thing) return null;
    const now = { context, world, knot: new Knot(world).update() };
    return withHistory(sheetOf(now, thing), () => historyAt(ref));
  };
}

function sheetOf(now: TickContext, thing: Thing): Sheet {
  switch (thing.kind) {
    case "train":
      return inspectTrain(now.context, now.world, now.knot, thing.train);
    case "seat":
      return inspectSeat(now, thing.seat);
    case "cell":
      return inspectCell(now, thing.cell);
    case "section":
      return inspectSection(now, thing.edge);
    case "place":
      return inspectPlace(now, thing.place);
  }
}

/** What played a seat at a turn. Only its registration names a league's model. */
function policyWords(episode: FlatlandEpisode, seat: number, turn: number): Prose {
  const policy = policyAt(episode, seat, turn);
  if (isReplyAt(episode, seat, turn)) return ["a pasted reply"];
  if (BASELINE_NAMES.some((baseline) => baseline === policy)) return prose`scripted, ${quote(policy!)}`;
  if (policy !== null && isUsersPolicy(episode, seat, turn)) return prose`your policy, ${quote(policy)}`;
  const own = episode.registrations.findLast(
    ({ slot, policy }) =>
      slot === seat && !editsOf(episode).some(({ value }) => value === takeoverValue(policy)),
  );
  const decider = (own ?? episode.seats[seat]).kind === "llm" ? "a model" : "scripted";
  return prose`${decider}${own?.policy ? prose`, ${quote(own.policy)}` : ""}`;
}

function inspectSeat(now: TickContext, seat: number): Sheet {
  const { context, world, knot } = now;
  const { episode } = context;
  const { alias } = episode.seats[seat];
  const turn = context.replay.turnAt(world.tick);
  const facts = () => {
    const rows = context.ledger.at(world.tick).rows();
    const waits = rows.flatMap((row) => (row.seat === seat ? [] : Object.values(row.faults)));
    return {
      Player: quote(nameAt(episode, seat, turn)),
      Policy: policyWords(episode, seat, turn),
      Score: scoresOf(world)[seat],
      "Waited on by other seats": `${ticksText(sumBy(waits, (bySeat) => bySeat[seat]))} so far`,
    };
  };
  const { arrivedBySeat, onTimeBySeat } = world.state;
  return {
    title: alias,
    kind: "Seat",
    seat,
    status: prose`${arrivedBySeat[seat]} of ${world.config.trainsPerSeat} arrived, ${onTimeBySeat[seat]} on time`,
    trouble: (knot.trains & world.trainsOf(seat)) !== 0,
    why: null,
    sections: [
      lazySection("Seat", facts),
      ...trainSection(now, "Trains", membersOf(world.trainsOf(seat))),
      ...overTheEpisode(seatFailures(context, seat)),
    ],
  };
}

function historyOf(thing: Thing, log: Entry[]): Inspection["history"] {
  return storyOf(
    log.filter((entry) => (entry.ticks ?? Infinity) >= SHORTEST_NOTED_WAIT_TICKS && isInStory(thing, entry)),
  );
}

function isInStory(thing: Thing, { kind, refs }: Entry): boolean {
  switch (thing.kind) {
    case "train":
      return (kind === "blocked" ? refs.slice(0, 1) : refs).includes(trainId(thing.train));
    case "seat":
      return SEAT_STORY.includes(kind) && refs.includes(seatRef(thing.seat));
    case "cell":
      return refs.includes(cellRef(thing.cell));
    case "section":
      return refs.includes(sectionRef(thing.edge.id));
    case "place":
      return refs.includes(placeRef(thing.place));
  }
}
