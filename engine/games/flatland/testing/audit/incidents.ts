// What is said of each incident, and which breakdowns are incidents.
import { isEqual, range, sumBy } from "es-toolkit";
import { foundersOf, isDeadlock } from "../../analysis/incidents.ts";
import { trainId, trainIndex } from "../../rules/trains.ts";
import { auditor } from "./claims.ts";
import { DEADLOCK_CLAIMS } from "./deadlocks.ts";
import { BY_ORDER, lies, says } from "./facts.ts";

export const incidents = auditor({
  ...DEADLOCK_CLAIMS,
  "T deadlock at P(, joined later by T)?": (claim, { incident, ...facts }) =>
    facts.locked(facts.closed.tick, facts.closed.trains) &&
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

export function auditIncidents(facts, audit, found) {
  const { replay } = facts;
  const { explainer } = replay;
  const { causes } = explainer.postMortem();
  for (const incident of replay.incidents.filter(({ kind }) => kind !== "fallback")) {
    const founders = isDeadlock(incident) ? foundersOf(incident).map(({ unit }) => trainIndex(unit)) : [];
    const closed = { trains: founders, tick: incident.startTick };
    Object.assign(facts, { incident, closed, cycle: incident.units.map(trainIndex) });
    const { title, details } = explainer.describeIncident(incident);
    const inPostMortem = causes
      .filter((cause) => cause.tick === incident.startTick && isEqual(cause.title, title))
      .map(({ text }) => text);
    for (const text of [title, ...details, ...inPostMortem]) audit(incidents, text, facts.last);
  }
  found.push(...mislistedBreakdowns(facts).map(({ id }) => `a breakdown of ${id} is mislisted`));
}
