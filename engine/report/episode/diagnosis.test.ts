import { expect, test } from "vitest";
import { openReplay } from "../../open.ts";
import { corpusBytes, hasCorpus } from "../../testing/corpus.ts";
import { numeral } from "../../text/prose.ts";
import { diagnosisMarkdown } from "./diagnosis.ts";

test.skipIf(!hasCorpus).each([
  [
    "flatland",
    "09-main-c-dead-seat",
    /In all: 5 deadlocks, 2 jams, 4 delaying breakdowns and 35 fallback turns\./,
  ],
  ["gridlock", "deadline", /## Incidents\n\n- .*The fallback plays \w+'s turn/],
])("the incidents of %s's %s count turns, and are never a bare total", async (game, name, words) => {
  expect(diagnosisMarkdown(await openReplay(corpusBytes(game, name)))).toMatch(words);
});

test("a score reads the same in a sentence as in a table", () => {
  expect([15195, 99999, 100000].map(numeral)).toEqual(["15195", "99999", "100,000"]);
});
