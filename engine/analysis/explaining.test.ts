import { difference } from "es-toolkit";
import { expect, test, vi } from "vitest";
import { playEpisode } from "../actions/play.ts";
import { replayOf } from "../core/replay.ts";
import { analyseThrough } from "../core/scan.ts";
import { GAMES } from "../games/index.ts";
import { shortReplay } from "../testing/subjects.ts";
import { plainText } from "../text/prose.ts";

test.each(GAMES)("$title plays the episode again only once a history is read", async ({ id }) => {
  const replay = await shortReplay(id);
  const { explainer } = replay;
  const [early, late] = [10, 100].map((tick) => replay.cursor().seek(tick));
  const step = vi.spyOn(Object.getPrototypeOf(early), "step");

  const refs = explainer.directory().map(({ ref }) => ref);
  for (const ref of refs) expect(explainer.inspect(late, ref).status).not.toEqual([]);
  expect(step).not.toHaveBeenCalled();

  for (const ref of refs)
    expect(explainer.inspect(early, ref).history).toBe(explainer.inspect(late, ref).history);
  expect(step).toHaveBeenCalled();
  step.mockRestore();
});

const BUSY_CITY = { episodeTicks: "960", fleetSize: "80", orderPeriodTicks: "4", laneCells: "6" };

/** All that is said of a thing as of a tick: what is marked as looking ahead is left out. */
function toldAt({ explainer }, simulation, ref) {
  const { status, why, sections, history } = explainer.inspect(simulation, ref);
  const lines = [
    status,
    ...(why?.steps ?? []),
    why?.conclusion ?? [],
    why?.queue?.origin ?? [],
    ...sections
      .filter(({ looksAhead }) => !looksAhead)
      .flatMap(({ title, facts = [], lines = [] }) => [
        [title],
        ...facts.map(({ value }) => value),
        ...lines,
      ]),
    ...history.filter(({ tick }) => tick <= simulation.tick).map((entry) => entry.textAt(simulation.tick)),
  ];
  return lines.map((line) => `${ref}: ${plainText(line)}`);
}

test.each([
  ["flatland", { seed: 338n, seats: Array(4).fill("yielder") }, [110, 40, 70, 71, 200]],
  ["gridlock", { seed: 1n, seats: Array(4).fill("beeline"), settings: BUSY_CITY }, [301, 650]],
])("nothing told of a tick of %s depends on what comes after it", async (game, options, ticks) => {
  const whole = await playEpisode(game, options);
  for (const tick of ticks) {
    const cut = replayOf(whole.rules, whole.episode);
    Object.defineProperty(cut, "findings", { value: analyseThrough(whole.rules, whole.episode, tick) });
    Object.defineProperty(cut, "stopsEarly", { value: true });
    const simulation = whole.cursor().seek(tick);
    const [told, known] = [whole, cut].map((replay) => [
      ...replay.explainer.directory().flatMap(({ ref }) => toldAt(replay, simulation, ref)),
      ...replay.explainer
        .log()
        .flatMap((entry) => (entry.tick <= tick ? plainText(entry.describe(tick)) : [])),
    ]);
    expect(difference(known, told), `at tick ${tick}`).toEqual([]);
    // A history takes in a long wait from its first tick.
    expect(difference(told, known).filter((line) => !line.endsWith(" so far."))).toEqual([]);
  }
});
