// What a selected train is said to be doing, and why.
import { plainText } from "../../../../text/prose.ts";
import { isDeadlock } from "../../analysis/incidents.ts";
import { cellOf } from "../../rules/grid.ts";
import { auditor } from "./claims.ts";
import { DEADLOCK_CLAIMS } from "./deadlocks.ts";
import { BY_ORDER, isPunctual, lies, says } from "./facts.ts";

/** The first clause of a wait, and then what is in the way. */
function waitHolds(claim, facts) {
  const { tick, at } = facts;
  const [own, other] = claim.trains.map((train) => at(tick, train));
  const states = {
    "is held": ["held"],
    "is parked": ["parked"],
    "has no route": ["noRoute"],
    "is broken": ["broken"],
    "is refused": ["interlock"],
    "is blocked": ["cellOccupied", "interlock"],
    "can get no": ["crossing", "moved"],
  };
  const [, reasons] = Object.entries(states).find(([words]) => says(claim, words));
  const fits = (move) => {
    if (says(claim, "is coming")) return facts.opposes(other, own.position, move);
    if (says(claim, "stands in")) return other.cell === cellOf(move);
    const gone = says(claim, "was coming")
      ? own.reason === "interlock" && !facts.opposes(other, own.position, move)
      : other.cell !== cellOf(move);
    return gone && other.moved && own.blocker === other.train;
  };
  const moves = own.refused ? [own.wanted] : facts.exits(tick, own.train);
  return reasons.includes(own.reason) && moves.some((move) => fits(move) && lies(claim, facts, cellOf(move)));
}

function stoppedByOrder(claim, facts) {
  const {
    trains: [train],
    seats: [seat],
    ticks: [given],
  } = claim;
  const { reason, cell, position } = facts.at(facts.tick, train);
  return (
    reason === (says(claim, "parked") ? "parked" : says(claim, "no route") ? "noRoute" : "held") &&
    says(claim, "kept from") === cell < 0 &&
    (reason === "noRoute" || lies(claim, facts, cellOf(position))) &&
    seat === facts.setup[train].seat &&
    given === facts.orderedAt(facts.tick, train) &&
    says(claim, "fallback") === facts.fellBack(seat, given)
  );
}

export const why = auditor({
  ...DEADLOCK_CLAIMS,
  "T (is (held|parked|broken down), and could not go on anyway|has no route, and could not go on anyway|can get no further|is refused by the interlock|is blocked): T ((is|was) coming the other way at P|(stands|stood) in its next cell, at P)":
    waitHolds,
  "T cannot depart: T was on its platform at P": (claim, facts) => {
    const { reason, blocker, position } = facts.at(facts.tick, claim.trains[0]);
    return (
      reason === "platformOccupied" && blocker === claim.trains[1] && lies(claim, facts, cellOf(position))
    );
  },
  "T queue nose to tail behind T": ({ trains, shortened }, { at, tick }) =>
    trains
      .slice(0, shortened ? -2 : -1)
      .every(
        (train, index) =>
          at(tick, train).reason === "cellOccupied" && at(tick, train).blocker === trains[index + 1],
      ),
  "T is not due to leave P until tick N": (claim, facts) => {
    const { reason, position } = facts.at(facts.tick, claim.trains[0]);
    const [due] = claim.numbers;
    const keptToIt =
      due > facts.last ||
      (facts.at(due - 1, claim.trains[0]).reason === "notDue" &&
        facts.at(due, claim.trains[0]).reason !== "notDue");
    return reason === "notDue" && keptToIt && lies(claim, facts, cellOf(position));
  },
  "T (is (held|parked|kept from departing) at P by|has no route:) S's (fallback )?order of @(, to .*, leads nowhere from here)?":
    stoppedByOrder,
  "T broke down at P at @, and will be repaired in N tick": (claim, facts) => {
    const {
      trains: [train],
      ticks: [broke],
      numbers: [left],
    } = claim;
    const { at, tick, last, during } = facts;
    return (
      at(broke, train).brokeDown &&
      during(broke, tick + left - 1, train).every(({ reason }) => reason === "broken") &&
      (tick + left > last || at(tick + left, train).repaired) &&
      lies(claim, facts, at(tick, train).cell)
    );
  },
  "T is crossing its cell at P: N of N tick": (claim, facts) => {
    const { reason, progress, cell, train } = facts.at(facts.tick, claim.trains[0]);
    return (
      reason === "crossing" &&
      `${claim.numbers}` === `${progress},${facts.setup[train].ticksPerCell}` &&
      lies(claim, facts, cell)
    );
  },
  "T moved (north|east|south|west) this tick, and is at P": (claim, facts) => {
    const { moved, from, cell } = facts.at(facts.tick, claim.trains[0]);
    return (
      moved &&
      says(claim, { "-28": "north", 1: "east", 28: "south", "-1": "west" }[cell - from]) &&
      lies(claim, facts, cell)
    );
  },
  "T arrived at P at @, (on time|N tick late)": (claim, facts) => {
    const {
      trains: [train],
      ticks: [tick],
    } = claim;
    return (
      tick === facts.arrivals[train] &&
      isPunctual(claim, facts, train) &&
      lies(claim, facts, cellOf(facts.at(tick, train).wanted))
    );
  },
  "T, at the head of the queue, (is broken down|is stopped by its order|has just arrived|is on the move)": (
    claim,
    { at, tick, arrivals },
  ) => {
    const { reason, blocker, train } = at(tick, claim.trains[0]);
    const truth = {
      broken: "broken down",
      arrived: arrivals[train] === tick && "just arrived",
      moved: "on the move",
      crossing: "on the move",
    }[reason];
    return blocker < 0 && says(claim, BY_ORDER.includes(reason) ? "by its order" : truth);
  },
  "Trains move in number order, so it moved only after the one behind had tried": (_, { ticks, tick }) =>
    ticks[tick].trains.some(
      ({ train, blocker, wanted }) =>
        blocker > train &&
        ticks[tick].trains[blocker].moved &&
        ticks[tick].trains[blocker].from === cellOf(wanted),
    ),
  "T wait for each other: a deadlock"({ trains, shortened }, facts) {
    facts.cycle = trains;
    return shortened || (trains.includes(facts.subject) && facts.locked(facts.tick, trains));
  },
  "T is stuck behind the deadlock of T"({ trains: [train, ...cycle], shortened }, facts) {
    facts.cycle = cycle;
    return (
      train === facts.subject && !cycle.includes(train) && (shortened || facts.locked(facts.tick, cycle))
    );
  },
  "No order can free them now": (_, { cycle, tick, last, still, exits, barred, setup }) =>
    still(cycle, tick, last) &&
    cycle.every((train) => exits(tick, train).every((exit) => barred(tick, train, exit, [...setup.keys()]))),
  "T has not moved since it deadlocked at @, but a new order has opened the cycle": (
    { trains, ticks: [since] },
    { still, tick, setup, orderedAt },
  ) =>
    still(trains, since, tick) &&
    setup.some((_, train) => still([train], since, tick) && orderedAt(tick, train) >= since),
  "T are heading into a deadlock: the last of them committed at @, and the cycle closes at @": (
    { trains, ticks: [committed, closes] },
    facts,
  ) =>
    committed <= facts.tick &&
    facts.tick < closes &&
    facts.locked(closes, trains) &&
    committed === Math.max(...trains.map((train) => facts.enteredAt(closes, train))),
  "T is still at P at @, when it (deadlocks with|joins the deadlock of) T": (claim, facts) => {
    const {
      trains,
      ticks: [later],
    } = claim;
    const stays = facts.during(facts.tick, later, trains[0]).every(({ cell }) => lies(claim, facts, cell));
    return (
      later > facts.tick &&
      stays &&
      (claim.shortened || facts.locked(later, trains.slice(says(claim, "joins") ? 1 : 0)))
    );
  },
});

const reasonIs =
  (...reasons) =>
  (_, { at, tick, subject }) =>
    reasons.includes(at(tick, subject).reason);
const blockedAs =
  (reason) =>
  ({ trains: [other] }, { at, tick, subject }) =>
    at(tick, subject).reason === reason && at(tick, subject).blocker === other;

export const status = auditor({
  "In a deadlock(, and (broken down|stopped by its order))?|Behind a deadlock|.*; behind a deadlock": (
    claim,
    facts,
  ) => {
    const { reason } = facts.at(facts.tick, facts.subject);
    return (
      facts.conclusion.includes(claim.sentence.startsWith("In") ? "wait for each other" : "stuck behind") &&
      /broken down/i.test(claim.sentence) === (reason === "broken") &&
      /by its order|Held|Parked|no route/.test(claim.sentence) === BY_ORDER.includes(reason)
    );
  },
  "Due to depart at tick N": reasonIs("notDue"),
  "Waiting for T to clear its platform": blockedAs("platformOccupied"),
  "Held( before departure)?": (claim, { at, tick, subject }) =>
    at(tick, subject).reason === "held" && says(claim, "before") === at(tick, subject).cell < 0,
  "Parked at P": (claim, facts) =>
    reasonIs("parked")(claim, facts) && lies(claim, facts, facts.at(facts.tick, facts.subject).cell),
  "Broken down, repaired in N tick": ({ numbers: [left] }, { at, tick, subject, last }) =>
    tick + left > last || at(tick + left, subject).repaired,
  "Blocked by T": blockedAs("cellOccupied"),
  "Refused by the interlock, for oncoming T": blockedAs("interlock"),
  "Arrived (on time|N tick late)": (claim, facts) =>
    reasonIs("arrived")(claim, facts) && isPunctual(claim, facts, facts.subject),
  "Running to P": (claim, facts) =>
    reasonIs("moved", "crossing")(claim, facts) &&
    claim.places[0] === `station:${facts.setup[facts.subject].target}`,
});

export function auditTrains(facts, audit, found) {
  const { replay } = facts;
  const { explainer } = replay;
  const deadlocks = replay.incidents.filter(isDeadlock);
  const cursor = replay.cursor();
  const lastSaid = [];
  for (let tick = 0; tick <= facts.last; tick++) {
    const world = cursor.seek(tick);
    const pictures = [tick - 1, tick].map((when) =>
      facts.ticks[when]?.trains
        .map(({ reason, blocker, order, cell }) => [reason, blocker, order, cell])
        .join(),
    );
    // Nothing is different from the tick before, except for counters, which are sampled.
    if (pictures[0] === pictures[1] && tick % 8 !== 0 && !facts.ticks[tick].trains.some(({ moved }) => moved))
      continue;
    for (const { id, train, reason } of facts.ticks[tick].trains) {
      if ((reason === "arrived" || reason === "notDue") && lastSaid[train] === reason) continue;
      lastSaid[train] = reason;
      const {
        status: doing,
        why: { steps, conclusion, detail = [], began },
        sections,
      } = explainer.inspect(world, id);
      Object.assign(facts, { subject: train, conclusion: plainText(conclusion ?? []) });
      for (const text of [...steps, conclusion ?? [], detail]) audit(why, text, tick);
      audit(status, doing, tick);
      if (began?.tick > tick) found.push(`tick ${tick}: ${id}'s wait begins later`);

      const isCommitted = ({ members }) =>
        members.some(
          (member) => member.unit === id && member.committedTick <= tick && tick < member.joinedTick,
        );
      if (deadlocks.some(isCommitted) && !(facts.conclusion + plainText(detail)).includes("deadlock"))
        found.push(`tick ${tick}: ${id} is not told of its deadlock`);

      const arrival = facts.arrivals[train];
      const free = ({ reason, order }) =>
        ["notDue", "crossing", "moved", "arrived"].includes(reason) && order === facts.at(tick, train).order;
      const projection = plainText(sections[1].facts.at(-1).value);
      if (
        arrival > tick &&
        !projection.includes(`at tick ${arrival},`) &&
        facts.during(tick + 1, arrival, train).every(free)
      )
        found.push(`tick ${tick}: ${id} ${projection}`);
    }
  }
}
