import { describe, expect, test } from "vitest";
import { openReplay } from "../../../open.ts";
import { corpusBytes, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { makeDirective } from "../format/directive.ts";
import { certification, open } from "../testing/episodes.ts";
import { ExplainerContext } from "./context.ts";
import { shownSections } from "./shown.ts";

describe("a lost turn", () => {
  const SUMMARY = {
    turn: 2,
    slot: 0,
    attempt: 2,
    cause: "parse_error",
    detail: "seat fell back to the yielder orders",
  };
  function lostBy(cause, detail) {
    const episode = certification();
    episode.directives[4] = makeDirective({ turn: 2, seat: 0, source: "fallback" });
    episode.failures = [{ turn: 2, slot: 0, attempt: 1, cause, detail }, SUMMARY];
    return open(episode).explainer;
  }

  test.each([
    ["timeout", "llm transport: Timeout was reached", "Attempt 1 failed", "the model timed out"],
    ["timeout", "llm throttled (429)", "Attempt 1 failed", "the provider's rate limit refused the request"],
    ["throttled", "llm throttled (429)", "Attempt 1 failed", "the provider's rate limit refused the request"],
    [
      "timeout",
      "per-turn budget exhausted before attempt 1",
      "No model was asked",
      "the turn's time ran out before a request was sent",
    ],
    ["rate_guard", "the window is full", "No model was asked", "it had made too many model requests"],
    ["parse_error", "llm auth failed (401)", "Attempt 1 failed", "the provider denied access to the model"],
    [
      "parse_error",
      "bedrock model access denied",
      "Attempt 1 failed",
      "the provider denied access to the model",
    ],
    ["parse_error", "anthropic error 529: overloaded", "Attempt 1 failed", "the provider failed"],
    ["parse_error", "anthropic refusal", "Attempt 1 failed", "the model refused to answer"],
    [
      "parse_error",
      "no JSON object in reply: anthropic error, seat fell back",
      "Attempt 1 failed",
      "the reply could not be read",
    ],
  ])("%s, %j", (cause, detail, opening, reason) => {
    const explainer = lostBy(cause, detail);
    expect(explainer.turn(2)[0].failures.map(plainText)).toEqual([
      `${opening}: ${reason}. “${detail}”`,
      "The turn was lost, and the yielder gave the orders.",
    ]);
    expect(explainer.postMortem().failures.map(plainText)).toEqual([
      `The fallback played 1 of Alpha's 31 turns, at turn 2: ${reason}.`,
    ]);
  });

  test.runIf(hasCorpus)("the league episode's was a rate limit, with no second attempt", async () => {
    const { explainer } = await openReplay(corpusBytes("flatland", "03-main-c-league"));
    const said = [...explainer.turn(16)[0].failures, ...explainer.postMortem().failures]
      .map(plainText)
      .join();
    expect(said).toContain("rate limit");
    expect(said).not.toMatch(/timed out|could not be read|Attempt 2/);
  });
});

test("all that a view says of a train on the line is in what the seat was shown", () => {
  const replay = open(certification());
  const context = new ExplainerContext(replay);
  const { view } = replay.explainer.turn(9)[3];
  const wording = (shown) => JSON.stringify(shownSections(context, shown));
  const changed = (value) =>
    Array.isArray(value) ? value.map(changed) : typeof value === "string" ? `${value}x` : (value ?? 0) + 1;
  const own = (copy) => copy.your_trains.find(({ id }) => id === "T21");
  const parts = [
    own,
    (copy) => own(copy).next_decision,
    (copy) => copy.block_occupancy.find(({ by }) => by !== "Delta"),
  ];
  const omitted = parts.flatMap((part) =>
    Object.keys(part(view)).filter((key) => {
      if (part(view)[key] === undefined || key === "next_decision") return false;
      const copy = structuredClone(view);
      part(copy)[key] = changed(part(copy)[key]);
      return wording(copy) === wording(view);
    }),
  );
  expect(omitted).toEqual([]);

  const line = shownSections(context, view)[0]
    .lines.map(plainText)
    .find((text) => text.startsWith("T21"));
  expect(line).toContain(`stalled for ${replay.cursor().seek(128).state.stalledTicks[20]} ticks`);
  expect(line).toContain("last result “deadlocked”");
});
