import { expect, test } from "vitest";
import { openAddress } from "../open.ts";
import links from "./frozen-links.json";

// People have links like these. Add samples for a new version, and never change or remove one.
test.each(links)("$name still opens", async ({ data, holds }) => {
  const { replay } = await openAddress(`https://example.test/#episode=${data}`);
  const { status, ticks, result, episode, explainer, rules } = replay;
  const [{ source, radio }] = explainer.turn(rules.firstTurn);
  expect({
    status,
    ticks,
    hash: replay.cursor().seek(ticks).hash,
    scores: result.scores,
    players: episode.seats.map(({ name }) => name),
    whatIf: episode.whatIf,
    source,
    radio,
  }).toEqual(holds);
});
