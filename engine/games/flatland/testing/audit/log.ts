// The entries of the log.
import { cellOf } from "../../rules/grid.ts";
import { auditor } from "./claims.ts";
import { happened, isPunctual, lies, says } from "./facts.ts";

export const log = auditor({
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

/** What was recorded of the seats has tests of its own. */
const FROM_THE_FILE = ["fallback", "radio", "end"];

export function auditLog({ replay: { explainer } }, audit) {
  for (const { kind, tick, describe } of explainer.log())
    if (!FROM_THE_FILE.includes(kind)) audit(log, describe(), tick);
}
