import { mean } from "es-toolkit";
import { describe, expect, test } from "vitest";
import freeExit from "../../examples/free-exit.mjs";
import { shownPlayer } from "../core/handovers.ts";
import { digestAt } from "../core/provenance.ts";
import { checkReply, episodeLink, explainDecision, formatEdit, openAddress, openReplay } from "../index.ts";
import { plainText, playEpisode, whatIf, writeReplay } from "../index.ts";
import { compareBatches } from "../report/paired/paired.ts";
import { lightRowOf } from "../report/rows/row.ts";
import { corpusBytes, corpusTrace, hasCorpus } from "../testing/corpus.ts";

const GAMES = {
  flatland: { usual: "yielder", settings: { maxTicks: "96" }, first: 1, reply: { say: "hello" } },
  gridlock: { usual: "dispatcher", settings: { episodeTicks: "960" }, first: 0, reply: { say: "hello" } },
};
const onTrouble = () => {};
const reopened = async (replay) => openReplay(await writeReplay(replay));
const finalHash = (replay) => replay.cursor().seek(replay.ticks).hash;
const plain = (value) => JSON.parse(JSON.stringify(value));

/** Plays seat 0 with `decide`, and the others with the usual baseline. */
function play(game, decide, options = {}) {
  const { usual, settings } = GAMES[game];
  return playEpisode(game, {
    seed: 5n,
    settings,
    seats: [decide, usual, usual, usual],
    onTrouble,
    ...options,
  });
}

describe.skipIf(!hasCorpus)(
  "a policy that repeats a recording's decisions is shown the game's own views",
  () => {
    async function playBack(game, name) {
      const recording = await openReplay(corpusBytes(game, name));
      const shown = [];
      const policies = recording.episode.seats.map(({ alias }, seat) => [
        `${GAMES[game].first}-:${alias}`,
        async (view, { memory }) => {
          const turn = (memory.turn = (memory.turn ?? GAMES[game].first - 1) + 1);
          shown.push({ turn, seat, view });
          return (await explainDecision(recording, { turn, seat, hindsight: false })).reply;
        },
      ]);
      const onTrouble = ({ text }) => expect.fail(plainText(text));
      expect(finalHash(await whatIf(recording, [], { policies, onTrouble }))).toBe(finalHash(recording));
      return { recording, shown };
    }

    test.each(["03-main-c-league", "06-branch-c-every-order"])("flatland %s", async (name) => {
      const { recording, shown } = await playBack("flatland", name);
      expect(shown.length).toBe(recording.episode.directives.length);
      for (const { turn, seat, view } of shown) {
        const { json } = recording.episode.directives.find(
          (made) => made.turn === turn && made.seat === seat,
        );
        const recorded = JSON.parse(new TextDecoder().decode(json)).view;
        expect(JSON.stringify(view)).toBe(JSON.stringify({ ...recorded, your_notes: "" }));
      }
    });

    test.each(["golden-42", "heavy-gridlock", "plan-swing"])("gridlock %s", async (name) => {
      const { recording, shown } = await playBack("gridlock", name);
      const traced = corpusTrace("gridlock", name).flatMap(({ views }) => views ?? []);
      expect(traced.length).toBeGreaterThanOrEqual(16);
      for (const expected of traced) {
        const { turn, seat, view } = shown.find(
          ({ view }) => view.tick === expected.tick && view.you.fleet === expected.you.fleet,
        );
        expect(plain((await explainDecision(recording, { turn, seat, hindsight: false })).view)).toEqual(
          expected,
        );
        // Talk that was cut after a space loses it when it is sent again.
        for (const key of expected.you.last_plan ? ["say", "note"] : [])
          expected.you.last_plan[key] = expected.you.last_plan[key].trimEnd();
        expect(view).toEqual(expected);
      }
    });
  },
);

describe.each(Object.keys(GAMES))("in %s", (game) => {
  const { usual, first, reply } = GAMES[game];

  test("a failed attempt is retried once, and then the fallback plays", async () => {
    const answers = [
      [() => "no braces", () => reply],
      [() => Promise.reject(new Error("a secret")), () => new Promise(() => {})],
    ];
    const troubles = [];
    const decide = (_, { attempt, memory }) => {
      memory.turns = (memory.turns ?? 0) + Number(attempt === 1);
      return answers[memory.turns - 1]?.[attempt - 1]() ?? reply;
    };
    const played = await play(game, decide, { timeout: 0.2, onTrouble: (trouble) => troubles.push(trouble) });
    const turns = [0, 1, 2].map((later) => played.explainer.turn(first + later)[0]);
    expect(turns.map(({ source, radio }) => [source, radio])).toEqual([
      ["llm", "hello"],
      ["fallback", ""],
      ["llm", "hello"],
    ]);

    const { episode, status } = await reopened(played);
    const closing = game === "flatland" ? [[first + 1, 2, "timeout"]] : [];
    expect(
      (episode.failures ?? episode.clockEvents).map(({ turn, attempt, cause }) => [turn, attempt, cause]),
    ).toEqual([
      [first, 1, "parse_error"],
      [first + 1, 1, "transport_error"],
      [first + 1, 2, "timeout"],
      ...closing,
    ]);
    expect([status, episode.seats[0]]).toMatchObject(["verified", { name: "decide", kind: "llm" }]);
    expect(troubles.map(({ text }) => plainText(text)).join()).toContain("a secret");
    expect(new TextDecoder().decode(await writeReplay(played))).not.toContain("a secret");
  });

  test("a policy that never answers plays as the fallback does, whatever it does to its view", async () => {
    const vandal = (view, { briefing }) => {
      const wipe = (value) =>
        Object.keys(value ?? {}).forEach((key) => {
          if (typeof value[key] === "object") wipe(value[key]);
          delete value[key];
        });
      expect(view.of).toBeGreaterThan(0);
      wipe({ view, briefing });
    };
    const [before, played, after] = [
      await play(game, usual),
      await play(game, vandal),
      await play(game, usual),
    ];
    expect(finalHash(played)).toBe(finalHash(before));
    expect(await writeReplay(after)).toEqual(await writeReplay(before));
  });

  test("every first attempt is recorded before any second", async () => {
    const { episode } = await play(game, null, { seats: [() => "", () => "", usual, usual] });
    const order = (episode.failures ?? episode.clockEvents).map(
      ({ slot, seat, attempt }) => `${slot ?? seat}.${attempt}`,
    );
    expect(order.slice(0, 4)).toEqual(["0.1", "1.1", "0.2", "1.2"]);
  });

  test("a what-if keeps a policy's decisions through a file, a link and further edits", async () => {
    const recording = await play(game, usual);
    const [own, other] = recording.episode.seats.map(({ alias }) => alias);
    const decide = () => ({ dispatch: 5, orders: [{ train: "T06", verb: "route", via: "J8" }] });
    const made = await whatIf(recording, [`${first}-:${own}=${usual}`], {
      policies: [[`${first + 1}-:${own}`, { name: "flow:v2", decide }]],
    });
    expect(finalHash(made)).not.toBe(finalHash(recording));

    const saved = await reopened(made);
    expect([saved.status, saved.episode.seats[0].name]).toEqual(["verified", "flow:v2"]);
    expect(saved.origin.edits.at(-1)).toBe(`${first + 1}-:${own}=policy:flow-v2`);
    expect([0, 1].map((later) => plainText(saved.explainer.turn(first + later)[0].failures.flat()))).toEqual([
      `This what-if hands the seat to the ${usual} baseline.`,
      "This what-if hands the seat to the policy flow-v2.",
    ]);
    const { replay: linked } = await openAddress(
      (await episodeLink(saved, "https://example.org/", new URLSearchParams())).url,
    );
    for (const copy of [saved, linked])
      expect(finalHash(await whatIf(copy, [`${first}:${other}=recorded`]))).toBe(finalHash(made));
    await expect(whatIf(recording, [saved.origin.edits.at(-1)])).rejects.toMatchObject({ code: "bad-edit" });
  });

  test("a policy's digest lasts through a file and a link, for the turns that it played", async () => {
    const host = {
      namesOf: () => ["mine"],
      start: async (digest) => ({ digest, ask: async () => ({ reply: JSON.stringify(reply), ms: 0 }) }),
    };
    const played = await play(game, "aaaa", { host });
    const { alias } = played.episode.seats[0];
    const policies = [`${first + 1}-:${alias}=bbbb`, `${first + 3}-:${alias}=${usual}`];
    const made = await whatIf(await reopened(played), [], { host, policies });
    const { url } = await episodeLink(made, "https://example.org/", new URLSearchParams(), "never");
    for (const { episode } of [await reopened(made), (await openAddress(url)).replay]) {
      const digests = [0, 1, 2, 3].map((later) => digestAt(episode, 0, first + later));
      expect([...digests, digestAt(episode, 1, first)]).toEqual(["aaaa", "bbbb", "bbbb", null, null]);
    }
  });

  test("a seat that is handed over has its taker's version, and still pairs with its recording", async () => {
    const host = {
      namesOf: (digest) => [`p${digest}`],
      start: async (digest) => ({ digest, ask: async () => ({ reply: JSON.stringify(reply), ms: 0 }) }),
    };
    const played = await play(game, null, { host, seats: ["aa", "bb", usual, usual] });
    const { alias } = played.episode.seats[0];
    for (const [when, taker, version] of [
      [`${first}-`, usual, usual],
      [`${first}`, usual, "paa"],
      [`${first}-`, "bb", "pbb"],
      [`${first + 1}-`, "bb", "pbb"],
    ]) {
      const made = await reopened(
        await whatIf(played, [], { host, policies: [`${when}:${alias}=${taker}`] }),
      );
      if (when === `${first + 1}-`) {
        const shown = [first, first + 1].map((turn) => shownPlayer(made.episode, 0, turn));
        expect(shown).toEqual(["paa", "pbb, in place of paa"]);
      }
      for (const player of [undefined, "paa"]) {
        const found = compareBatches([lightRowOf("old", played)], [lightRowOf("new", made)], player);
        expect(found).toMatchObject([{ pairs: 1, old: { versions: ["paa"] }, new: { versions: [version] } }]);
      }
    }
  });

  test("a reply comes to ordinary edits that play the same", async () => {
    const recording = await play(game, usual);
    const turn = first + 1;
    const text =
      'So: {"dispatch":"5%","patience":"x","orders":[{"train":"T06","verb":"hold"},7],"say":"hi",}';
    const made = await whatIf(recording, [], {
      replies: [[`${turn}:${recording.episode.seats[0].alias}`, text]],
      onTrouble,
    });
    const { edits, rejections } = await checkReply(recording, { turn, seat: 0 }, text);
    expect(rejections).toHaveLength(1);
    expect(made.origin.edits).toEqual(edits.map(formatEdit));
    expect(finalHash(await whatIf(recording, made.origin.edits))).toBe(finalHash(made));
    expect(finalHash(made)).not.toBe(finalHash(recording));
    expect(made.explainer.turn(turn)[0].radio).toBe("hi");
  });
});

test("notes and radio last one turn, and a fallback empties both", async () => {
  const seen = [[], []];
  const talker =
    (seat) =>
    (view, { attempt }) => {
      if (attempt === 1) seen[seat].push([view.your_notes, ...view.radio.map(({ text }) => text)].join("|"));
      return seat === 0 && view.turn === 2 ? "" : { say: `s${view.turn}`, notes: `n${seat}`, orders: [7] };
    };
  const played = await play("flatland", null, { seats: [talker(0), talker(1), "yielder", "yielder"] });
  expect(seen[0].slice(0, 4)).toEqual(["", "n0|s1", "|s2", "n0|s3"]);
  expect(seen[1].slice(0, 4)).toEqual(["", "n1|s1", "n1", "n1|s3"]);
  expect((await reopened(played)).episode.results).toMatchObject({
    ordersRejected: [5, 6, 0, 0],
    llmTurns: [5, 6, 0, 0],
    fallbackTurns: [1, 0, 0, 0],
  });
});

test("in all seats, the rail example beats the yielder by two trains on time", async () => {
  // No train is due after this tick.
  const settings = { maxTicks: "288" };
  const onTime = async (seed, policy) =>
    (await playEpisode("flatland", { seed, settings, seats: Array(4).fill(policy) })).episode.results
      .fleetOnTime;
  const gains = [];
  for (let seed = 5001n; seed <= 5060n; seed++)
    gains.push((await onTime(seed, freeExit)) - (await onTime(seed, "yielder")));
  expect(mean(gains)).toBeGreaterThanOrEqual(2);
});

test.each([
  ["gridlock", "1-:Carbon.dispatch=50", ["2:Carbon", '{"dispatch": 100}'], "2:Carbon.dispatch=100"],
  ["flatland", "1-:T01=hold", ["3:Alpha", '{"orders": [{"train": "T01", "verb": "run"}]}'], "3:T01=run"],
])("in %s, a reply that undoes a lasting edit is listed as doing so", async (game, edit, reply, undoing) => {
  const recording = await playEpisode(game, { seed: 5n, settings: GAMES[game].settings });
  const replied = await whatIf(recording, [edit], { replies: [reply] });
  expect(replied.origin.edits).toContain(undoing);
  expect(finalHash(await whatIf(recording, replied.origin.edits))).toBe(finalHash(replied));
});
