// The post-mortem: the result, and where the time went.
import { sum, sumBy } from "es-toolkit";
import { plainText } from "../../../../text/prose.ts";
import { isDeadlock } from "../../analysis/incidents.ts";
import { trainIndex } from "../../rules/trains.ts";
import { auditor } from "./claims.ts";
import { BY_ORDER, isPunctual, says } from "./facts.ts";

const count = ({ ticks }, holds) => sumBy(ticks.slice(1), ({ trains }) => trains.filter(holds).length);
const headOf = (facts, tick, train) => {
  for (let hops = 0; hops < 24 && facts.at(tick, train).blocker >= 0; hops++)
    train = facts.at(tick, train).blocker;
  return facts.at(tick, train);
};

export const outcome = auditor({
  "N of N train on time( when play was cut short)?, (N short of|N over|exactly) par": (
    claim,
    { setup, arrivals, lateness, replay },
  ) => {
    const onTime = setup.filter((_, train) => arrivals[train] >= 0 && lateness(train) === 0).length;
    const margin = onTime - replay.episode.config.parOnTime;
    return (
      claim.numbers[0] === onTime &&
      (margin === 0
        ? says(claim, "exactly")
        : claim.numbers[2] === Math.abs(margin) && says(claim, "short of") === margin < 0)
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

/** The lines that follow the arrivals only repeat the results, which the checker compares. */
const RESULT_LINES = 2;

export function auditOutcome(facts, audit) {
  const { replay } = facts;
  const { explainer } = replay;
  const { headline, outcome: lines, causes } = explainer.postMortem();
  const delays = causes.filter(({ title }) => !plainText(title).includes("deadlock")).map(({ text }) => text);
  if (facts.last > 0)
    for (const text of [headline, ...lines.slice(0, -RESULT_LINES), ...delays])
      audit(outcome, text, facts.last);
}
