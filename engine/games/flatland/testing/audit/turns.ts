// What is said to have come of each order.
import { plainText } from "../../../../text/prose.ts";
import { trainId } from "../../rules/trains.ts";

export function auditTurns(facts, _, found) {
  const { replay } = facts;
  const { explainer } = replay;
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
}
