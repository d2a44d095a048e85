// Each policy says its own name on the radio, so the replay itself tells who played a turn.
import { range } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { whatPoliciesLack } from "../actions/play.ts";
import { directivesByTurn, talkOf } from "../games/flatland/format/directive.ts";
import { openReplay, plainText, playEpisode, whatIf, writeReplay } from "../index.ts";
import { gameNamed } from "../games/index.ts";
import { momentMarkdown } from "../report/episode/moment.ts";
import { seatRef } from "../text/prose.ts";
import { whatIfMarkdown } from "../report/episode/what-if.ts";
import { lightRowOf } from "../report/rows/row.ts";
import { nameAt, takeoverWords } from "./handovers.ts";
import { digestAt } from "./provenance.ts";

const host = {
  namesOf: (digest) => [`p${digest}`],
  start: async (digest) => ({ digest, ask: async () => ({ reply: `{"say":"${digest}"}`, ms: 0 }) }),
};
const GAMES = {
  flatland: {
    settings: { maxTicks: "96" },
    usual: "yielder",
    turns: range(1, 7),
    saidAt: ({ directives }, turn) => talkOf(directivesByTurn(directives).get(turn)[0]).say,
  },
  gridlock: {
    settings: { episodeTicks: "1440", fleetSize: "4" },
    usual: "dispatcher",
    turns: range(6),
    saidAt: ({ plans }, turn) => plans[turn][0].say,
  },
};

describe.each(Object.entries(GAMES))("in %s", (game, { settings, usual, turns, saidAt }) => {
  /** Each step is a what-if of the one before, saved and opened. `#2` is the third turn, and `@` the seat. */
  async function made(...steps) {
    let replay = await playEpisode(game, { seed: 5n, settings, seats: ["aa", usual, usual, usual], host });
    const { alias } = replay.episode.seats[0];
    for (const step of steps) {
      const given = step
        .split(" ")
        .map((text) => text.replace(/#(\d)/, (_, at) => turns[at]).replace("@", alias));
      const replies = given.filter((text) => !text.includes("=")).map((when) => [when, '{"say":"pasted"}']);
      const policies = given.filter((text) => text.includes("="));
      replay = await whatIf(await openReplay(await writeReplay(replay)), [], { host, policies, replies });
    }
    return replay;
  }

  test.each([
    [["#1-:@=bb #3-:@=recorded"], "aa bb bb aa aa aa"],
    [["#1-:@=bb #3:@=recorded"], "aa bb bb aa bb bb"],
    [["#3-:@=bb", "#1-:@=cc"], "aa cc cc bb bb bb"],
    [["#1-:@=bb", "#3:@=recorded"], "aa bb bb bb bb bb"],
    [["#1-:@=bb", "#3:@"], "aa bb bb pasted bb bb"],
    [["#4:@=bb #5:@=cc"], "aa aa aa aa bb cc"],
  ])("after %j, each turn is its own player's", async (steps, players) => {
    const { episode } = await made(...steps);
    const said = turns.map((turn) => saidAt(episode, turn));
    expect(said.join(" ")).toBe(players);
    for (const [index, turn] of turns.entries()) {
      const isTaker = !["aa", "pasted"].includes(said[index]);
      expect(takeoverWords(episode, 0, turn).map(plainText)).toEqual(
        isTaker ? [`This what-if hands the seat to the policy p${said[index]}.`] : [],
      );
    }
  });

  test("a version and a name last for the turns that were theirs", async () => {
    const { episode } = await made("#3-:@=bb", "#1-:@=cc");
    for (const turn of turns) {
      const said = saidAt(episode, turn);
      expect([digestAt(episode, 0, turn), nameAt(episode, 0, turn)]).toEqual([said, `p${said}`]);
    }
  });

  test("a takeover says at which turn an earlier one has the seat again", async () => {
    const changed = await made("#3-:@=bb", "#1-:@=cc");
    const report = { whatIf: changed, parent: changed.origin.parent, redecide: false, effects: null };
    const end = turns.findLast((turn) => saidAt(changed.episode, turn) === "cc") + 1;
    expect(whatIfMarkdown(await gameNamed(game).experiments(), report)).toContain(
      `until the earlier what-if's change at turn ${end}`,
    );
  });

  test.runIf(game === "flatland")("Inspect names what played the turn at hand", async () => {
    const replay = await made(`#1-:@=bb #2:@ #3:@=${usual} #4-:@=recorded`);
    const policyAt = (turn) => {
      const cursor = replay.cursor();
      cursor.seek((turn - 1) * replay.episode.turnTicks);
      return /Policy: (.*)/.exec(momentMarkdown(replay, cursor, seatRef(0)))[1];
    };
    expect(turns.map(policyAt)).toEqual([
      ...["your policy, paa", "your policy, pbb", "a pasted reply", "scripted, yielder"],
      ...["your policy, paa", "your policy, paa"],
    ]);
  });

  test.each(["#5:@=bb", `#5:@=${usual}`, "#5:@"])("%s does not take the seat for good", async (step) => {
    const { policies, digests } = lightRowOf("", await made(step));
    expect([policies[0], digests[0]]).toEqual(["paa", "aa"]);
  });

  test("a policy is not said to lack the notes that a reply has just left", async () => {
    expect(await whatPoliciesLack(await made("#2:@ #3-:@=bb"))).toEqual([
      expect.stringMatching(/with an empty memory\.$/),
    ]);
  });
});
