import { expect, test } from "vitest";
import { reviewEpisode } from "../../actions/search.ts";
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

test.skipIf(!hasCorpus).each([
  ["flatland", "02-main-b-permanent-deadlock"],
  ["gridlock", "plan-swing"],
])("a review that stops early gives %s the diagnosis of the whole one", async (game, name) => {
  const diagnosis = async (options) => {
    const replay = await openReplay(corpusBytes(game, name));
    return diagnosisMarkdown(replay, await reviewEpisode(replay, options));
  };
  const early = await diagnosis({ forDiagnosis: true });
  expect(early).toMatch(/## What mattered most\n\n1\. /);
  expect(early).toBe(await diagnosis({}));
});

test("a score reads the same in a sentence as in a table", () => {
  expect([15195, 99999, 100000].map(numeral)).toEqual(["15195", "99999", "100,000"]);
});
