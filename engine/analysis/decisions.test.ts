import { expect, test } from "vitest";
import { playEpisode, whatIf } from "../index.ts";
import { differingDecisions, firstDecision } from "./decisions.ts";

const GAMES = [
  ["flatland", { maxTicks: "240" }, "yielder", "timetable", "3-:T22=route:J6"],
  ["gridlock", { episodeTicks: "1200" }, "dispatcher", "beeline", "3-:Carbon.dispatch=7"],
];
const playWith = (game, settings, policy, seed = 1n) =>
  playEpisode(game, { seed, settings, seats: Array(4).fill(policy) });
const hashAt = (replay, tick) => replay.cursor().seek(tick).hash;

test.each(GAMES)(
  "in %s the differences are all that parts two episodes",
  async (game, settings, one, other) => {
    const [a, b] = [await playWith(game, settings, one), await playWith(game, settings, other)];
    const { edits, tick } = firstDecision(a, b);
    const turnEnd = tick + a.episode.turnTicks;
    expect(hashAt(a, tick - 1)).toBe(hashAt(b, tick - 1));
    expect(hashAt(a, turnEnd - 1)).not.toBe(hashAt(b, turnEnd - 1));
    expect(hashAt(await whatIf(a, edits), turnEnd - 1)).toBe(hashAt(b, turnEnd - 1));

    const all = differingDecisions(a, b).flatMap(({ turn, lastTurn, second }) =>
      Array.from(
        { length: lastTurn - turn + 1 },
        (_, later) => `${turn + later}:${second.subject}=${second.value}`,
      ),
    );
    expect((await whatIf(a, all)).outcome.scores).toEqual(b.outcome.scores);
  },
);

test.each(GAMES)("in %s a lasting edit is one difference", async (game, settings, one, _, edit) => {
  const a = await playWith(game, settings, one);
  const b = await whatIf(a, [edit]);
  const tick = a.turnStart(3);
  expect(firstDecision(a, b)).toMatchObject({ edits: [edit.replace("-", "")], tick });
  expect(differingDecisions(a, b)[0].lastTurn).toBeGreaterThan(3);
  expect(firstDecision(a, a)).toBeNull();
  expect(firstDecision(a, await playWith(game, settings, one, 2n))).toBeNull();
});
