// Each sentence that the explainer says is taken apart, and tested against the step's record of every tick.
import { range, sum, sumBy } from "es-toolkit";
import { expect, test } from "vitest";
import { hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { isDeadlock } from "../analysis/incidents.ts";
import { cellOf } from "../rules/grid.ts";
import { goalNamed } from "../rules/routing.ts";
import { trainId, trainIndex } from "../rules/trains.ts";
import { auditor } from "../testing/claims.ts";
import { fork, open } from "../testing/episodes.ts";
import { auditedEpisodes, tickRecord } from "../testing/tick-record.ts";

/** AUDIT_EPISODES=300 makes a longer run of it. */
const FRESH = Number(process.env.AUDIT_EPISODES ?? 8);
const exitTrials = new WeakMap();
const BY_ORDER = ["held", "parked", "noRoute"];

/** Plain questions about a record, worked out from cells and headings alone. */
function factsOf(replay) {
  const record = tickRecord(replay);
  const { ticks, last, network, setup } = record;
  const { edgeAt, flowAt } = network;
  const at = (tick, train) => ticks[tick].trains[train];
  const during = (from, to, train) =>
    range(from, Math.max(from, Math.min(to, last) + 1)).map((tick) => at(tick, train));
  const opposes = (other, from, to) =>
    other.cell >= 0 &&
    edgeAt[cellOf(to)] >= 0 &&
    edgeAt[cellOf(to)] !== edgeAt[cellOf(from)] &&
    flowAt[other.position] === (flowAt[to] ^ 1);
  const bars = (other, from, to) => other.cell === cellOf(to) || opposes(other, from, to);
  const barred = (tick, train, exit, among) =>
    among.some((other) => bars(at(tick, other), at(tick, train).position, exit));
  const exits = (tick, train) => network.moves[at(tick, train).position];
  const stretchOf = (cell) => (edgeAt[cell] < 0 ? `node ${cell}` : `edge ${edgeAt[cell]}`);
  const arrivals = setup.map((_, train) =>
    ticks.findIndex(({ trains }) => trains[train].reason === "arrived"),
  );
  const lastWhere = (tick, holds) => {
    while (tick > 0 && !holds(tick)) tick--;
    return tick;
  };
  return {
    ...record,
    ...{ replay, at, during, opposes, bars, barred, exits, arrivals, lastWhere },
    lateness: (train) => Math.max(0, arrivals[train] - setup[train].scheduledArrival),
    still: (trains, from, to) =>
      trains.every((train) => during(from + 1, to, train).every(({ moved }) => !moved)),
    /** Each has an exit barred by another of them. */
    locked: (tick, trains) =>
      trains.every((train) => exits(tick, train).some((exit) => barred(tick, train, exit, trains))),
    enteredAt: (tick, train) =>
      lastWhere(
        tick,
        (when) =>
          at(when - 1, train).cell < 0 ||
          stretchOf(at(when - 1, train).cell) !== stretchOf(at(when, train).cell),
      ),
    orderedAt: (tick, train) =>
      Math.max(0, lastWhere(tick, (when) => at(when - 1, train).order !== at(when, train).order) - 1),
    fellBack: (seat, tick) =>
      replay.episode.directives.some(
        (turn) =>
          turn.seat === seat &&
          (turn.turn - 1) * replay.episode.turnTicks === tick &&
          turn.source === "fallback",
      ),
    flagged: (tick, trains) =>
      ticks[tick].deadlock.length > 0 && ticks[tick].deadlock.every((train) => trains.includes(train)),
  };
}

const lies = ({ places }, { covers }, cell) => places.every((place) => covers(place, cell));
const says = ({ sentence }, words) => sentence.includes(words);
const isPunctual = ({ numbers }, facts, train) => (numbers.at(-1) ?? 0) === facts.lateness(train);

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

const DEADLOCK_CLAIMS = {
  "T closed the cycle at @"({ trains, ticks: [closed] }, facts) {
    facts.closed = { trains, tick: closed };
    return closed <= facts.tick && facts.locked(closed, trains);
  },
  "They committed together, at @": ({ ticks: [tick] }, { closed, enteredAt }) =>
    closed.trains.every((train) => enteredAt(closed.tick, train) === tick),
  "Of those, (S's T(, | and )?)+ committed last, at @": (
    { trains, seats, ticks: [tick] },
    { closed, enteredAt, setup },
  ) =>
    trains.every(
      (train, index) => setup[train].seat === seats[index] && enteredAt(closed.tick, train) === tick,
    ) && closed.trains.every((train) => trains.includes(train) || enteredAt(closed.tick, train) < tick),
  "T joined later, at @(; T at @)*": ({ trains, ticks }, { closed, tick, locked, still }) =>
    ticks[0] > closed.tick &&
    ticks.at(-1) <= tick &&
    locked(ticks.at(-1), [...closed.trains, ...trains]) &&
    still(closed.trains, closed.tick, ticks.at(-1)),
  "(At that point, )?T ha[sd] an exit that the deadlock (does|did) not block, on the route via P"(
    { trains: [train], places: [place] },
    facts,
  ) {
    const exit = goalNamed(facts.network, place.split(":")[1]).next[facts.at(facts.tick, train).position];
    return exit >= 0 && !facts.barred(facts.tick, train, exit, facts.cycle);
  },
  "Sending T via P at @ ends with N on time and N arrived, against N and N"(claim, { replay }) {
    const [turn, place] = [claim.ticks[0] / replay.episode.turnTicks + 1, claim.places[0].split(":")[1]];
    const edit = `${turn}:${trainId(claim.trains[0])}=route:${place}`;
    const tally = ({ outcome }) => [
      Math.floor(outcome.scores[0] / 1000),
      Math.floor(outcome.scores[0] / 10) % 100,
    ];
    const known = exitTrials.get(replay) ?? exitTrials.set(replay, {}).get(replay);
    known[edit] ??= tally(open(fork(replay, [edit])));
    return `${claim.numbers}` === `${known[edit]},${tally(replay)}`;
  },
};

const why = auditor({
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

const status = auditor({
  "In a deadlock|Stuck behind a deadlock": ({ sentence }, { conclusion }) =>
    conclusion.includes(sentence.startsWith("In") ? "wait for each other" : "stuck behind"),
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

const happened = (holds) => (claim, facts) => holds(facts.at(facts.tick, claim.trains[0]), claim, facts);

const log = auditor({
  "S('s fallback)? orders T to (run|hold|park at P|route via P)": happened(
    ({ order, train }, claim, facts) => {
      const verb = says(claim, "park")
        ? "siding"
        : says(claim, "route")
          ? "route"
          : says(claim, "hold")
            ? "hold"
            : "run";
      const spelt = [verb, ...claim.places.map((place) => place.split(":")[1])].join(":");
      return (
        order === spelt &&
        facts.orderedAt(facts.tick, train) === facts.tick - 1 &&
        says(claim, "fallback") === facts.fellBack(claim.seats[0], facts.tick - 1)
      );
    },
  ),
  "T departs from P for P": happened(
    ({ departed, from, train }, { places }, facts) =>
      departed && facts.covers(places[0], from) && places[1] === `station:${facts.setup[train].target}`,
  ),
  "T arrives at P, (on time|N tick late)": happened(
    ({ train, wanted }, claim, facts) =>
      facts.arrivals[train] === facts.tick &&
      isPunctual(claim, facts, train) &&
      lies(claim, facts, cellOf(wanted)),
  ),
  "T (is kept out of P by oncoming T|is blocked by T at P), and is refused for N tick in a row": happened(
    (own, claim, facts) => {
      const run = facts.during(facts.tick, facts.last, own.train).findIndex(({ refused }) => !refused);
      return (
        own.stalled === 1 &&
        own.blocker === claim.trains[1] &&
        says(claim, "oncoming") === (own.reason === "interlock") &&
        lies(claim, facts, cellOf(own.wanted)) &&
        claim.numbers[0] === (run < 0 ? facts.last - facts.tick + 1 : run)
      );
    },
  ),
  "T breaks down at P, for N tick": happened(
    ({ brokeDown, left, from }, claim, facts) =>
      brokeDown && left === claim.numbers[0] && lies(claim, facts, from),
  ),
  "T is repaired": happened(({ repaired }) => repaired),
  "T deadlock at P": (claim, facts) =>
    facts.locked(facts.tick, claim.trains) &&
    claim.trains.some((train) => lies(claim, facts, facts.at(facts.tick, train).cell)),
  "The deadlock at P takes in T": ({ trains }, { exits, barred, tick, setup }) =>
    trains.every((train) => exits(tick, train).some((exit) => barred(tick, train, exit, [...setup.keys()]))),
  "T moves, which ends its deadlock with T": happened(({ moved }) => moved),
  "The game flags a (jam|deadlock): T": (claim, { ticks, tick }) => {
    const flag = says(claim, "jam") ? "jam" : "deadlock";
    return (
      ticks[tick - 1][flag].length === 0 && claim.trains.every((train) => ticks[tick][flag].includes(train))
    );
  },
  "The game clears its (jam|deadlock) flag after N tick": (claim, { ticks, tick, lastWhere }) => {
    const down = (when) => ticks[when][says(claim, "jam") ? "jam" : "deadlock"].length === 0;
    return down(tick) && claim.numbers[0] === tick - 1 - lastWhere(tick - 1, down);
  },
});

const incidents = auditor({
  ...DEADLOCK_CLAIMS,
  "T deadlock at P(, joined later by T)?": (claim, { incident, ...facts }) =>
    claim.trains.some((train) => lies(claim, facts, facts.at(incident.startTick, train).cell)) &&
    says(claim, "later") === incident.members.some(({ joinedTick }) => joinedTick > incident.startTick),
  "It ended when T moved, at @": ({ trains: [train], ticks: [tick] }, { at, still, closed }) =>
    at(tick, train).moved && still(closed.trains, closed.tick, tick - 1),
  "It is permanent: every exit was blocked from (the moment it closed|@)": (
    { ticks },
    { closed, still, last, exits, barred, setup },
  ) => {
    const since = ticks[0] ?? closed.tick;
    return (
      still(closed.trains, closed.tick, last) &&
      closed.trains.every((train) =>
        exits(since, train).every((exit) => barred(since, train, exit, [...setup.keys()])),
      )
    );
  },
  "It lasted to the end": (_, { closed, still, last }) => still(closed.trains, closed.tick, last),
  "T \\(S\\) (committed at @ by (entering|departing into) P|joined at @, after (entering|departing into) P at @)"(
    claim,
    facts,
  ) {
    const {
      trains: [train],
      ticks,
    } = claim;
    facts.member = train;
    const joined = ticks.length > 1 ? ticks[0] : facts.closed.tick;
    const entry = facts.at(ticks.at(-1), train);
    const fromPlatform = entry.departed && lies(claim, facts, entry.from);
    return (
      ticks.at(-1) === facts.enteredAt(joined, train) &&
      lies(claim, facts, entry.cell) &&
      says(claim, "departing") === fromPlatform &&
      claim.seats[0] === facts.setup[train].seat
    );
  },
  "It was waiting (for T at @(, | and )?)+": ({ trains, ticks }, { member, exits, barred }) =>
    trains.every((other, index) =>
      exits(ticks[index], member).some((exit) => barred(ticks[index], member, exit, [other])),
    ),
  "T queued behind it": ({ trains }, { incident, during, last, cycle }) =>
    trains.every(
      (train) =>
        !cycle.includes(train) &&
        during(incident.startTick, incident.endTick ?? last, train).some(
          ({ moved, reason }) => !moved && reason !== "crossing",
        ),
    ),
  "(Trains stood in or behind|Its members stood in) it for N tick in all": (
    { numbers: [ticks] },
    { incident, during, last },
  ) => {
    const stood = (unit) =>
      during(incident.startTick, incident.endTick ?? last, trainIndex(unit)).filter(
        ({ moved, reason }) => !moved && reason !== "crossing",
      ).length;
    return ticks <= sumBy([...incident.units, ...incident.victims], stood);
  },
  "The game's own deadlock flag, which is all that seats are told, did not name it in the episode": (
    _,
    { incident, last, flagged, cycle },
  ) => !range(incident.startTick, incident.endTick ?? last + 1).some((tick) => flagged(tick, cycle)),
  "The game flagged it at @, N tick after it closed, (and the seats were first shown that at @|but no turn in the episode showed that to the seats)"(
    { ticks: [raised, shown], numbers },
    { incident, last, flagged, cycle, replay },
  ) {
    const up = range(incident.startTick, incident.endTick ?? last + 1).filter((tick) => flagged(tick, cycle));
    return (
      raised === up[0] &&
      numbers[0] === raised - incident.startTick &&
      shown === up.find((tick) => tick < last && tick % replay.episode.turnTicks === 0)
    );
  },
  "The flag dropped and rose again N times? with no member moving": (
    { numbers: [times] },
    { incident, last, flagged, cycle },
  ) =>
    times + 1 ===
    range(incident.startTick, incident.endTick ?? last + 1).filter(
      (tick) => flagged(tick, cycle) && (tick === incident.startTick || !flagged(tick - 1, cycle)),
    ).length,
  "Jam behind (moving train|held train|broken-down|a deadlock that holds) T": (
    claim,
    { incident: { startTick }, at, replay },
  ) => {
    const { reason, id } = at(startTick, claim.trains[0]);
    if (says(claim, "deadlock"))
      return replay.incidents.some(
        (other) => isDeadlock(other) && other.startTick <= startTick && other.units.includes(id),
      );
    return says(claim, BY_ORDER.includes(reason) ? "held" : reason === "broken" ? "broken" : "moving");
  },
  "The game flagged a jam at @, and (cleared it at @|it lasted to the end)": (
    { ticks: [from, to] },
    { ticks },
  ) =>
    ticks[from - 1].jam.length === 0 &&
    ticks.slice(from, to).every(({ jam }) => jam.length > 0) &&
    (to === undefined || ticks[to].jam.length === 0),
  "It named T, each after at least N tick of refusals": (
    { trains, numbers: [least] },
    { incident: { startTick, endTick }, ticks },
  ) =>
    trains.every((train) =>
      ticks
        .slice(startTick, endTick ?? undefined)
        .some((tick) => tick.jam.includes(train) && tick.trains[train].stalled >= least),
    ),
  "All queues share the one flag": (_, { incident: { startTick, endTick, units }, ticks }) =>
    ticks
      .slice(startTick, endTick ?? undefined)
      .every(({ jam }) => jam.every((train) => units.includes(trainId(train)))),
  "T breaks down for N tick": ({ trains: [train], numbers: [left] }, { at, incident }) =>
    at(incident.startTick, train).left === left,
  "It broke down at P at @(, and was repaired at @)?": (claim, facts) => {
    const train = trainIndex(facts.incident.focus);
    const [broke, repaired] = claim.ticks.map((tick) => facts.at(tick, train));
    return (
      broke.brokeDown &&
      lies(claim, facts, broke.cell) &&
      (repaired ?? { repaired: facts.at(facts.last, train).reason === "broken" }).repaired
    );
  },
});

const count = ({ ticks }, holds) => sumBy(ticks.slice(1), ({ trains }) => trains.filter(holds).length);
const headOf = (facts, tick, train) => {
  for (let hops = 0; hops < 24 && facts.at(tick, train).blocker >= 0; hops++)
    train = facts.at(tick, train).blocker;
  return facts.at(tick, train);
};

const outcome = auditor({
  "Par (missed by N|beaten by N|met exactly): N of N train on time( when play was cut short)?": (
    claim,
    { setup, arrivals, lateness, replay },
  ) => {
    const onTime = setup.filter((_, train) => arrivals[train] >= 0 && lateness(train) === 0).length;
    const margin = onTime - replay.episode.config.parOnTime;
    return (
      claim.numbers.at(-2) === onTime &&
      (margin === 0
        ? says(claim, "exactly")
        : claim.numbers[0] === Math.abs(margin) && says(claim, "missed") === margin < 0)
    );
  },
  "Par \\(N\\) was reached at @, when T arrived": (
    { numbers: [par], ticks: [tick], trains: [train] },
    { arrivals, lateness },
  ) => {
    const by = (when) =>
      arrivals.filter((arrival, other) => arrival >= 0 && arrival <= when && lateness(other) === 0).length;
    return arrivals[train] === tick && by(tick) >= par && by(tick - 1) < par;
  },
  "T arrived (N tick )?late": (claim, facts) =>
    claim.trains.every(
      (train) => facts.lateness(train) > 0 && (claim.numbers.length === 0 || isPunctual(claim, facts, train)),
    ),
  "The nearest miss was T, by N tick": (claim, facts) =>
    isPunctual(claim, facts, claim.trains[0]) &&
    claim.numbers[0] === Math.min(...facts.setup.map((_, train) => facts.lateness(train) || Infinity)),
  "N train never arrived: .*"({ numbers, sentence }, facts) {
    const fits = (group) =>
      [...group.matchAll(/<(T\d+)>/g)].every(([, id]) => {
        const own = facts.at(facts.last, trainIndex(id));
        const head = headOf(facts, facts.last, own.train);
        if (group.includes("deadlock"))
          return own.cell < 0
            ? own.blocker >= 0
            : facts
                .exits(facts.last, own.train)
                .some((exit) => facts.barred(facts.last, own.train, exit, [...facts.setup.keys()]));
        if (group.includes("held"))
          return BY_ORDER.includes(head.reason) && group.includes("behind") === (head !== own);
        return own.reason !== "arrived" && group.includes("yet to depart") === own.cell < 0;
      });
    return (
      numbers[0] === facts.arrivals.filter((tick) => tick < 0).length && sentence.split("; ").every(fits)
    );
  },
  "Away from deadlocks, trains spent N tick (stopped by order|broken down)(, and others spent N tick queued behind them)?":
    (claim, facts) => {
      const stopped = ({ reason }) =>
        says(claim, "order") ? BY_ORDER.includes(reason) : reason === "broken";
      const [own, behind = 0] = claim.numbers;
      const queued = sum(
        facts.ticks.map(
          ({ trains }, tick) =>
            trains.filter(({ train, blocker }) => blocker >= 0 && stopped(headOf(facts, tick, train))).length,
        ),
      );
      return facts.replay.incidents.some(isDeadlock)
        ? own <= count(facts, stopped) && behind <= queued
        : own === count(facts, stopped) && behind === queued;
    },
  "There w(as|ere) N": ({ numbers }, facts) => numbers[0] === count(facts, ({ brokeDown }) => brokeDown),
  "By the stopped train's seat: (S N(, | and )?)+": ({ numbers }, { replay }) =>
    sum(numbers) === sumBy(replay.ledger, ({ causes }) => causes.held + causes.behindHeld),
  "Trains spent N tick in queues whose head was on the move": ({ numbers: [ticks] }, facts) => {
    const moving = ({ reason }) => ["moved", "crossing", "arrived"].includes(reason);
    const queued = sum(
      facts.ticks.map(
        ({ trains }, tick) =>
          trains.filter(({ train, blocker }) => blocker >= 0 && moving(headOf(facts, tick, train))).length,
      ),
    );
    return facts.replay.incidents.some(isDeadlock) ? ticks <= queued : ticks === queued;
  },
  "The longest such spell was T's, N tick from @": (
    { trains: [train], numbers: [length], ticks: [from] },
    { during, last },
  ) =>
    from + length - 1 <= last &&
    during(from, from + length - 1, train).every(({ moved, reason }) => !moved && reason !== "crossing"),
  "Orders sent trains the long way round": (_, facts) =>
    count(facts, ({ moved, order }) => moved && order !== "run") > 0,
  "T spent longest out of its way, N tick in all, and first left its shortest route at @": (
    { trains: [train], ticks: [left] },
    { at, during, setup },
  ) => {
    const { distance, next } = setup[train].goal;
    const strays = (tick) =>
      at(tick, train).moved &&
      distance[at(tick, train).wanted] !== distance[next[at(tick - 1, train).position]];
    return strays(left) && during(1, left - 1, train).every((_, index) => !strays(index + 1));
  },
});

const occupantsOf = ({ ticks, tick, covers, place }) =>
  ticks[tick].trains.filter(({ cell }) => covers(place, cell));
const areTheOccupants = ({ trains, shortened }, facts) =>
  shortened ||
  `${trains.toSorted()}` ===
    `${occupantsOf(facts)
      .map(({ train }) => train)
      .sort()}`;

const places = auditor({
  "Clear|Occupied by T": areTheOccupants,
  "Held by T towards P( and by T towards P)?": (claim, facts) =>
    areTheOccupants(claim, facts) &&
    claim.sentence.split("and by").every((part, index) =>
      [...part.matchAll(/<(T\d+)>/g)].every(([, id]) => {
        let { position } = facts.at(facts.tick, trainIndex(id));
        while (facts.network.flowAt[position] >= 0) [position] = facts.network.moves[position];
        return facts.covers(claim.places[index], cellOf(position));
      }),
    ),
  "T, for N tick: T (was coming the other way|was in the cell it wants)": happened(
    ({ stalled, blocker, reason, wanted }, claim, { covers, place }) =>
      stalled === claim.numbers[0] &&
      blocker === claim.trains[1] &&
      says(claim, "coming") === (reason === "interlock") &&
      covers(place, cellOf(wanted)),
  ),
  "N of N arrived, N on time": (
    { numbers: [arrived, , onTime] },
    { arrivals, lateness, setup, tick, place },
  ) => {
    const home = [...setup.keys()].filter(
      (train) => `seat:${setup[train].seat}` === place && arrivals[train] >= 0 && arrivals[train] <= tick,
    );
    return arrived === home.length && onTime === home.filter((train) => lateness(train) === 0).length;
  },
});

/** A breakdown is no incident if the train was stuck throughout, and is one if its road was ever clear. */
function mislistedBreakdowns({ replay, ticks, at, last, exits, barred, setup }) {
  const listed = new Set(
    replay.incidents.flatMap(({ kind, focus, startTick }) =>
      kind === "breakdown" ? `${focus} ${startTick}` : [],
    ),
  );
  return ticks.flatMap(({ trains }, tick) =>
    trains.filter(({ brokeDown, id, train, left }) => {
      if (!brokeDown) return false;
      const spell = range(tick, Math.min(tick + left, last + 1));
      const open = (when) => exits(when, train).map((exit) => !barred(when, train, exit, [...setup.keys()]));
      const stuck = spell.every((when) => at(when, train).order === "hold" || !open(when).includes(true));
      const free = spell.some((when) => at(when, train).order === "run" && !open(when).includes(false));
      return listed.has(`${id} ${tick}`) ? stuck : free;
    }),
  );
}

/** The lines that follow the arrivals only repeat the results, which the checker compares. */
const RESULT_LINES = 2;
/** What was recorded of the seats has tests of its own. */
const FROM_THE_FILE = ["fallback", "radio", "end"];

test.each(auditedEpisodes(FRESH))("%s: every sentence holds at every tick", async (_, opened) => {
  const replay = await opened();
  const { explainer } = replay;
  const facts = factsOf(replay);
  const found = [];
  const audit = (table, text, tick) => {
    facts.tick = tick;
    found.push(...table.falseIn(text, facts).map((problem) => `tick ${tick}, ${problem}`));
  };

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
        why: { steps, conclusion, began },
        sections,
      } = explainer.inspect(world, id);
      Object.assign(facts, { subject: train, conclusion: plainText(conclusion ?? []) });
      for (const text of [...steps, conclusion ?? []]) audit(why, text, tick);
      audit(status, doing, tick);
      if (began?.tick > tick) found.push(`tick ${tick}: ${id}'s wait begins later`);

      const isCommitted = ({ members }) =>
        members.some(
          (member) => member.unit === id && member.committedTick <= tick && tick < member.joinedTick,
        );
      if (deadlocks.some(isCommitted) && !facts.conclusion.includes("deadlock"))
        found.push(`tick ${tick}: ${id} is not told of its deadlock`);

      const arrival = facts.arrivals[train];
      const free = ({ reason, order }) =>
        ["notDue", "crossing", "moved", "arrived"].includes(reason) && order === facts.at(tick, train).order;
      const projection = plainText(sections[1].facts.at(-1).value);
      if (
        arrival > tick &&
        facts.during(tick + 1, arrival, train).every(free) &&
        !projection.includes(`at tick ${arrival},`)
      )
        found.push(`tick ${tick}: ${id} ${projection}`);
    }
  }

  for (let tick = 7; tick <= facts.last; tick += 41) {
    const world = cursor.seek(tick);
    for (const { ref } of explainer.directory().filter(({ kind }) => kind !== "Train")) {
      facts.place = ref;
      const { status: doing, sections } = explainer.inspect(world, ref);
      for (const text of [doing, ...(sections.find(({ title }) => title === "Refusing")?.lines ?? [])])
        audit(places, text, tick);
    }
  }

  for (const { kind, tick, describe } of explainer.log())
    if (!FROM_THE_FILE.includes(kind)) audit(log, describe(), tick);

  for (const incident of replay.incidents.filter(({ kind }) => kind !== "fallback")) {
    Object.assign(facts, { incident, cycle: incident.units.map(trainIndex) });
    const { title, details } = explainer.describeIncident(incident);
    for (const text of [title, ...details]) audit(incidents, text, facts.last);
  }

  const { headline, outcome: lines, causes } = explainer.postMortem();
  const delays = causes.filter(({ title }) => !plainText(title).includes("deadlock")).map(({ text }) => text);
  if (facts.last > 0)
    for (const text of [headline, ...lines.slice(0, -RESULT_LINES), ...delays])
      audit(outcome, text, facts.last);

  for (let turn = 1; (turn - 1) * replay.episode.turnTicks < facts.last; turn += 3) {
    const start = (turn - 1) * replay.episode.turnTicks;
    explainer
      .turn(turn)
      .flatMap(({ decisions }) => decisions)
      .forEach(({ result }, train) => {
        const did = facts.during(start + 1, start + replay.episode.turnTicks, train);
        const text = plainText(result);
        const figure = (words) => Number(new RegExp(`${words} (\\d+)`).exec(text)?.[1] ?? 0);
        const ticksWith = (holds) => did.filter(holds).length;
        const agrees =
          figure("moved") === ticksWith(({ moved }) => moved) &&
          figure("blocked for") === ticksWith(({ blocker }) => blocker >= 0) &&
          [
            ["held", "held"],
            ["parked", "parked"],
            ["broken down", "broken"],
          ].every(([words, id]) => figure(`${words} for`) === ticksWith(({ reason }) => reason === id)) &&
          text.includes("departed") === did.some(({ departed }) => departed) &&
          text.includes("not yet due") === did.every(({ reason }) => reason === "notDue");
        if (!agrees) found.push(`turn ${turn}: ${trainId(train)} ${text}`);
      });
  }
  expect(found.slice(0, 5)).toEqual([]);
  expect(mislistedBreakdowns(facts)).toEqual([]);
});

test.runIf(hasCorpus)("every kind of sentence came up", () => {
  expect([why, status, places, log, incidents, outcome].flatMap((table) => table.unused())).toEqual([]);
});
