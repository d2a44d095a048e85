// People have links, files and pages like these. Add samples for a new version, and never change or remove one.
import { expect, test } from "vitest";
import { replayOf } from "./core/replay.ts";
import { readEmbedded } from "./link/embedded.ts";
import { openAddress, openReplay } from "./open.ts";
import { frozenBytes } from "./testing/corpus.ts";
import exported from "./testing/frozen/exported.json";
import links from "./testing/frozen/links.json";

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

test.each([
  ["played-rail", [1011, 1010, 1010, 1010], []],
  ["played-city", [3, 4, 4, 3], []],
  ["what-if-rail", [1011, 1010, 1010, 1010], ["1-:T01=hold", "2-:Beta=yielder"]],
  ["what-if-city", [0, 4, 4, 3], ["0-:Carbon.dispatch=0"]],
])("the saved %s still opens", async (name, scores, edits) => {
  const { status, verification, result, origin } = await openReplay(frozenBytes(name));
  expect([status, verification.checked[1], result.scores, origin.edits]).toEqual([
    "verified",
    "the results",
    scores,
    edits,
  ]);
});

test("an exported page still opens, on its view", async () => {
  const { game, episode, params } = await readEmbedded(JSON.stringify(exported));
  expect(replayOf(game, episode)).toMatchObject({ status: "verified", ticks: 48 });
  expect(Object.fromEntries(params)).toEqual({ t: "20", unit: "T02" });
});
