import { expect, test } from "vitest";
import { replayOf } from "../../core/replay.ts";
import { openReplay, plainText, playEpisode, writeReplay } from "../../index.ts";
import { fileWithPlayer, shortReplay, SUBJECTS } from "../../testing/subjects.ts";
import { decisionMarkdown, explainDecision } from "./decision.ts";

test("an alternative's gain is over our own simulation, whatever a diverged file gives as its result", async () => {
  const at = { turn: 6, seat: 3 };
  const { busy, tamper } = SUBJECTS.flatland;
  const sound = await playEpisode("flatland", busy);
  const { gain } = (await explainDecision(sound, at)).alternative;
  expect(gain).toBeGreaterThan(0);
  const { rules, episode } = await openReplay(
    tamper(await writeReplay(sound), sound.cursor().seek(200).hash),
  );
  for (const recordedOutcome of [null, { ...episode.recordedOutcome, scores: [0, 0, 0, 0] }]) {
    const { alternative } = await explainDecision(replayOf(rules, { ...episode, recordedOutcome }), at);
    expect(alternative.gain).toBe(gain);
  }
});

test("a search of one turn claims nothing about the others", async () => {
  const { alternative, searched } = await explainDecision(await shortReplay("flatland"), {
    turn: 13,
    seat: 0,
  });
  expect(alternative).toBeNull();
  expect(plainText(searched)).toContain("No single change at turn 13 raises the score.");
});

test("a seat with no name goes by its alias alone", async () => {
  const replay = await openReplay(await fileWithPlayer(""));
  const report = await explainDecision(replay, { turn: 0, seat: 0, hindsight: false });
  expect(decisionMarkdown(replay, report)).toContain(`## ${replay.episode.seats[0].alias} at turn 0, tick 0`);
});
