import { expect, test } from "vitest";
import { playEpisode, whatIf } from "../actions/play.ts";
import { writeReplay } from "../actions/write.ts";
import { digestAt, policyAt } from "../core/provenance.ts";
import { gameNamed } from "../games/index.ts";
import { episodeLink } from "../link/link.ts";
import { openAddress, openReplay } from "../open.ts";
import { splitChoice } from "./naming.ts";

const SETTINGS = { flatland: { maxTicks: "64" }, gridlock: { episodeTicks: "480" } };
const play = (game, policy) => playEpisode(game, { seed: 1n, seats: [policy], settings: SETTINGS[game] });

test("a plus sign in a path or a command is no tactic", () => {
  expect(splitChoice("new=./a+b.mjs+one-way+Free-Exit")).toEqual({
    name: "new",
    source: "./a+b.mjs",
    tactics: ["one-way", "free-exit"],
  });
  for (const source of ["./c++/mine.mjs", "exec:mine --sum a+b"])
    expect(splitChoice(source)).toEqual({ name: undefined, source, tactics: [] });
});

test.each([
  ["flatland", "yielder"],
  ["gridlock", "beeline"],
])("in %s, a policy's tactics stay in its name through files and links", async (game, baseline) => {
  const { playbook } = await gameNamed(game).tactics();
  const suffix = playbook.tactics.map(({ id }) => `+${id}`).join("");
  const played = await play(game, baseline + suffix);
  const { alias } = played.episode.seats[0];
  const handover = `${played.rules.firstTurn}-:${alias}=`;
  const changed = await whatIf(await play(game, baseline), [], {
    policies: [`${handover}recorded${suffix}`],
  });

  const reopened = await openReplay(await writeReplay(played));
  expect([reopened.status, policyAt(reopened.episode, 3, Infinity)]).toEqual(["verified", baseline + suffix]);
  const { url } = await episodeLink(changed, "https://example.org/", new URLSearchParams(), "never");
  const { replay: linked } = await openAddress(url);
  for (const { origin } of [await openReplay(await writeReplay(changed)), linked])
    expect(origin.edits).toEqual([`${handover}policy:recorded${suffix}`]);
});

test("under one name, other tactics are another version", async () => {
  const versionOf = async (policy) => digestAt((await play("flatland", policy)).episode, 0, Infinity);
  expect(await versionOf("mine=yielder+one-way")).toBe(await versionOf("mine=yielder+one-way"));
  expect(await versionOf("mine=yielder+one-way")).not.toBe(await versionOf("mine=yielder+free-exit"));
});

test("a tactic that the game lacks is refused with the list, and a new episode has nothing recorded", async () => {
  await expect(play("gridlock", "beeline+free-exit")).rejects.toThrow(/no tactic "free-exit".*nearest-first/);
  await expect(play("flatland", "./a+b")).rejects.toThrow(/no tactic "b".*give the file an extension/);
  await expect(play("flatland", "free-exit")).rejects.toThrow(/as in yielder\+free-exit/);
  await expect(play("flatland", "nobody+free-exit")).rejects.toThrow(/no baseline "nobody"/);
  await expect(play("flatland", "KEY=secret mine.py")).rejects.toThrow(/no baseline "KEY=…"/);
  await expect(play("flatland", "recorded+free-exit")).rejects.toThrow(/no recorded decisions/);
});
