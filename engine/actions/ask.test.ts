import { expect, test, vi } from "vitest";
import {
  askPolicy,
  formatEdit,
  openReplay,
  plainText,
  playEpisode,
  whatIf,
  whatPoliciesLack,
} from "../index.ts";
import { corpusBytes, hasCorpus } from "../testing/corpus.ts";

const quietly = { onTrouble: () => {} };
const RAIL = { seed: 5n, settings: { maxTicks: "96" }, ...quietly };
const withYielders = (policy) => [policy, "yielder", "yielder", "yielder"];
const editsOf = (asked) => asked.flatMap(({ edits }) => edits.map(formatEdit));

/** Holds T04 at one turn, which it knows only from its memory and its notes. */
const counting =
  (holdAt) =>
  ({ your_notes }, { memory }) => {
    memory.turns = (memory.turns ?? 0) + 1;
    const verb = memory.turns === holdAt && your_notes === `n${holdAt - 1}` ? "hold" : "run";
    return { orders: [{ train: "T04", verb }], notes: `n${memory.turns}` };
  };

test("ask rebuilds memory and notes, and lists only what differs", async () => {
  const played = await playEpisode("flatland", { ...RAIL, seats: withYielders(counting(3)) });
  const ask = (policy, more) => askPolicy(played, { seat: "Alpha", policy, ...more });
  expect(editsOf(await ask(counting(3)))).toEqual([]);
  expect(editsOf(await ask(counting(2)))).toEqual(["2:T04=hold", "3:T04=run"]);
  expect((await ask(counting(3), { from: 2, turn: 4 })).map(({ turn }) => turn)).toEqual([2, 3, 4]);
  await expect(ask(counting(3), { turn: 7 })).rejects.toThrow(/from 1 to 6/);
});

test.skipIf(!hasCorpus)(
  "ask shows a league seat the views that the game recorded, whatever it answers",
  async () => {
    const recording = await openReplay(corpusBytes("flatland", "03-main-c-league"));
    const shown = [];
    const policy = (view) => (shown.push(view), { orders: [{ train: "T07", verb: "hold" }], say: "mine" });
    await askPolicy(recording, { seat: 1, policy });
    const recorded = recording.episode.directives.filter(({ seat }) => seat === 1);
    expect(shown).toEqual(
      recorded.map(({ json }) => ({ ...JSON.parse(new TextDecoder().decode(json)).view, your_notes: "" })),
    );
  },
);

test("ask takes a baseline, and a player with several seats", async () => {
  const seats = [{ name: "mine", decide: () => ({ dispatch: 5 }) }, "dispatcher"];
  const played = await playEpisode("gridlock", {
    seed: 5n,
    settings: { episodeTicks: "480" },
    seats: [...seats, ...seats],
  });
  expect(editsOf(await askPolicy(played, { seat: 1, policy: "dispatcher" }))).toEqual([]);
  const { 0: first, 2: second } = played.episode.seats.map(({ alias }) => alias);
  expect(
    editsOf(await askPolicy(played, { seat: "mine", policy: () => ({ dispatch: 6 }), turn: 0 })),
  ).toEqual([`0:${first}.dispatch=6`, `0:${second}.dispatch=6`]);
});

test("a takeover gets the log's notes, and says what it lacks", async () => {
  const log = { attempts: [], note: null };
  const onAttempt = (attempt) => log.attempts.push(attempt);
  const played = await playEpisode("flatland", { ...RAIL, seats: withYielders(counting(3)), onAttempt });
  async function takeOver(log) {
    const notes = [];
    const mine = (view) => (notes.push(view.your_notes), { notes: "new" });
    const made = await whatIf(played, [], { policies: [["5-:Alpha", mine]], log });
    return [notes, await whatPoliciesLack(made, log)];
  }
  expect(await takeOver(log)).toEqual([
    ["n4", "new"],
    [expect.stringMatching(/turn 5 with an empty memory, and the notes/)],
  ]);
  expect(await takeOver(null)).toEqual([["", "new"], [expect.stringMatching(/empty memory and no notes/)]]);
});

test.each([
  ["flatland", { maxTicks: "32" }, "yielder", [9, 4]],
  ["gridlock", { episodeTicks: "240" }, "dispatcher", [14, 6]],
])(
  "a function that returns after %s's own deadline has timed out, and no other seat has",
  async (game, settings, usual, deadlines) => {
    let now = 0;
    const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
    const failures = [];
    const taking =
      (seconds) =>
      (_, { attempt, failure }) => {
        now += 1000 * seconds[attempt - 1];
        if (failure) failures.push(failure);
        return { say: "late?" };
      };
    const [first, second] = deadlines;
    const seats = [
      taking([first - 0.1]),
      taking([first + 0.1, second - 0.1]),
      taking([first + 0.1, second + 0.1]),
      usual,
    ];
    const played = await playEpisode(game, { seed: 5n, settings, seats, ...quietly }).finally(() =>
      clock.mockRestore(),
    );
    const turn = played.explainer.turn(played.rules.firstTurn);
    expect(turn.map(({ source }) => source)).toEqual(["llm", "llm", "fallback", "scripted"]);
    expect(failures[0]).toBe(`the policy gave no reply in ${first} s`);
    expect(plainText(turn[2].failures[1])).toBe(
      `Attempt 2 failed: your policy gave no reply in ${second} s.`,
    );
  },
);

test.each([
  ["flatland", { maxTicks: "96" }, "yielder"],
  ["gridlock", { episodeTicks: "960" }, "dispatcher"],
])(
  "in %s, code that throws is told as that, with its turn and its own frames",
  async (game, settings, usual) => {
    const attempts = [];
    function faulty(view) {
      return view.turn === 2 ? view.nothing.there : { say: "fine" };
    }
    const onAttempt = (attempt) => attempts.push(attempt);
    const played = await playEpisode(game, {
      seed: 5n,
      settings,
      seats: [faulty, usual, usual, usual],
      onAttempt,
      ...quietly,
    });
    const { error, turn } = attempts.find(({ error }) => error);
    expect(error.message).toMatch(/^Your policy threw TypeError: .*'there'/);
    expect(error.stack).toMatch(/^at faulty \(.*ask.test.ts:\d+:\d+\)$/);
    const told = [played.explainer.postMortem().failures, played.explainer.turn(turn)[0].failures].map(
      (lines) => lines.map(plainText).join(" "),
    );
    expect(told[0]).toMatch(new RegExp(`turn ${turn}.*your policy threw`));
    expect(told[1]).toContain("Attempt 1 failed: your policy threw an error.");
    expect(told.join()).not.toMatch(/model|reached|transport/);
  },
);
