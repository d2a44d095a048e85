import { once } from "es-toolkit";
import { describe, expect, test } from "vitest";
import { playEpisode, whatIf } from "../../actions/play.ts";
import { row } from "../../testing/rows.ts";
import { SUBJECTS } from "../../testing/subjects.ts";
import { plainText } from "../../text/prose.ts";
import { compareBatches, comparePlayers, compareWhatIfs } from "./paired.ts";
import { verdictText } from "./text.ts";
import { addLabels } from "../../core/provenance.ts";
import { withoutCopies } from "../rows/identity.ts";
import { byVersion, seatsToChange } from "../rows/one-player.ts";
import { runTrial } from "./trial.ts";

test("two versions under one name are told by the seats that no baseline played", () => {
  const kinds = ["scripted", "llm", "scripted", "scripted"];
  const [{ difference }] = compareBatches(
    [row(1, "babb", [1, 2, 3, 4], { kinds })],
    [row(1, "babb", [0, 9, 0, 0], { kinds })],
  );
  expect(difference.mean).toBe(7);
});

const OWN = { kinds: ["llm", "llm", "llm", "llm"] };
/** `m` against three `r`. Each version of `m` scores its own amount, and what it loses its rivals gain. */
const versions = (digests, rival = "r1") =>
  digests.map((digest, seed) => {
    const score = { v1: 100, v2: 10, v3: 40 }[digest] + seed;
    const share = (300 - score) / 3;
    return row(seed, "mrrr", [score, share, share, share], {
      ...OWN,
      digests: [digest, rival, rival, rival],
    });
  });
const withoutDigests = (rows) => rows.map((one) => ({ ...one, digests: [null, null, null, null] }));

test("two versions under one name are told by their digests, among a user's other policies", () => {
  const [result] = compareBatches(versions(["v1", "v1", "v1"]), versions(["v2", "v2", "v2"]));
  expect(result).toMatchObject({ difference: { mean: -90 }, old: { policies: ["m"], versions: ["m@v1"] } });
  expect(plainText(verdictText(result))).toBe("The new is worse.");
});

test.each([
  ["no file has a digest", withoutDigests(versions(["v1", "v1"])), withoutDigests(versions(["v2", "v2"]))],
  ["one side has none", withoutDigests(versions(["v1", "v1"])), versions(["v2", "v2"])],
  ["the rivals changed too", versions(["v1", "v1"]), versions(["v2", "v2"], "r2")],
])("it asks whose seats are meant if %s", (_, old, next) => {
  expect(() => compareBatches(old, next)).toThrow(/--player, from m.* and r/);
  expect(compareBatches(old, next, "m")[0].difference.mean).toBe(-90);
  expect(compareBatches(old, old)[0].same).toBe(2);
});

test.each([undefined, "m"])(
  "files left over from the old version are not the new, for the player %s",
  (player) => {
    const [old, next] = [versions(["v1", "v1", "v1", "v1", "v1"]), versions(["v2", "v2", "v1", "v1", "v1"])];
    const leftOut = { otherVersions: 3 };
    expect(compareBatches(old, next, player)).toMatchObject([
      { pairs: 2, difference: { mean: -90 }, leftOut },
    ]);
    expect(compareBatches(next, old, player)).toMatchObject([
      { pairs: 2, difference: { mean: 90 }, leftOut },
    ]);
  },
);

test("a side with two new versions is refused until one is chosen", () => {
  const [old, mixed] = [versions(["v1", "v1", "v1"]), versions(["v2", "v3", "v3"])];
  expect(() => compareBatches(old, mixed, "m")).toThrow(/m@v2 in 1 episode and m@v3 in 2 .*--player/);
  expect(() => compareBatches(mixed, old)).toThrow("--against");
  expect(() => comparePlayers(mixed, "r", "m")).toThrow("2 versions");
  expect(compareBatches(old, mixed, "m@v3")).toMatchObject([{ pairs: 2, difference: { mean: -60 } }]);
  expect(compareBatches(mixed, old, "m", "m@v3")).toMatchObject([{ pairs: 2, difference: { mean: 60 } }]);
});

test("a change is measured apart in each version that a folder holds", () => {
  const trial = (seed, digest, gain) => {
    const digests = [digest, null, null, null];
    const after = row(seed, "mbbb", [10 + gain, 1, 1, 1], { digests, whatIf: true });
    return { before: row(seed, "mbbb", [10, 1, 1, 1], { digests }), after };
  };
  const results = compareWhatIfs([trial(1, "aa", 5), trial(2, "bb", -1), trial(3, "aa", 7)], "m");
  expect(results.map(({ old, difference }) => [old.versions, difference.mean])).toEqual([
    [["m@aa"], 6],
    [["m@bb"], -1],
  ]);
});

describe.each([
  ["labels", "flow", ["flow:v1", "flow:v2"], (episode, name) => addLabels(episode, [name])],
  [
    "digests",
    "flow",
    ["flow@01", "flow@02"],
    (episode, name) => {
      episode.seats[0].name = "flow";
      episode.versions = [[0, 0, "flow", name.slice(-2)]];
    },
  ],
])("two versions on the same seeds, told by their %s", (_, player, names, christen) => {
  /** The first version sends out no vans. Each what-if gives the seat to the second's way of playing. */
  const made = once(async () => {
    const trials = [];
    for (const [version, name] of names.entries()) {
      for (const seed of [1n, 2n, 3n]) {
        const seats = [
          { name: "flow", decide: () => ({ dispatch: 100 * version }) },
          ...Array(3).fill("dispatcher"),
        ];
        const replay = await playEpisode("gridlock", { ...SUBJECTS.gridlock.short, seed, seats });
        christen(replay.episode, name);
        const policies = [
          [`1-:${replay.episode.seats[0].alias}`, { name: "full", decide: () => ({ dispatch: 100 }) }],
        ];
        trials.push(
          await runTrial(`${name}-${seed}`, replay, { player }, () => whatIf(replay, [], { policies })),
        );
      }
    }
    const [befores, afters] = ["before", "after"].map((side) => trials.map((trial) => trial[side]));
    return { trials, befores, afters };
  });

  test("a what-if is set against its own recording", async () => {
    const { befores, afters } = await made();
    for (const sides of [
      [befores, afters.slice(3)],
      [befores.slice(3), afters],
      [befores, afters.slice(3), player],
      [befores, afters, names[1]],
    ]) {
      expect(compareBatches(...sides)).toMatchObject([{ pairs: 3, same: 3 }]);
    }
    expect(compareBatches(befores, afters.slice(0, 3))).toMatchObject([
      { better: 3, leftOut: { unpaired: 3 } },
    ]);
  });

  test("they are never pooled", async () => {
    const { trials, befores, afters } = await made();
    const leftOut = { unpaired: 0, copies: 0, otherVersions: 3 };
    expect(compareWhatIfs(trials, player)).toMatchObject([
      { better: 3, leftOut },
      { same: 3, leftOut },
    ]);
    expect(compareWhatIfs(trials, names[0])).toMatchObject([{ leftOut: { unpaired: 0, otherPlayers: 3 } }]);
    expect(() => compareBatches(befores, afters)).toThrow(names.join(" and "));
    for (const asked of [player, undefined]) {
      expect(compareBatches(befores, befores.slice(3), asked)).toMatchObject([{ better: 3 }]);
      expect(compareBatches(befores.slice(0, 3), befores, asked)).toMatchObject([{ better: 3 }]);
    }
    expect(byVersion(befores, player, (row) => row).map(([name]) => name)).toEqual(names);
  });

  test("what-ifs that end alike are no copies if different versions began them", async () => {
    const { afters } = await made();
    expect(
      withoutCopies([
        afters[0],
        { ...afters[0], players: afters[3].players, recording: afters[3].recording },
      ]),
    ).toHaveLength(2);
  });
});

test("two versions that meet in one episode are not taken for one player", () => {
  const labelled = (labels) => row(1, "aabb", [1, 9, 1, 1], { players: labels, policies: labels });
  const [both, one] = [labelled(["f:v1", "f:v2", "b", "b"]), labelled(["f:v2", "b", "b", "b"])];
  expect(() => seatsToChange(both, "f")).toThrow("f:v1 and f:v2 each play in aabb-1");
  expect(["f:v2", "b"].map((player) => seatsToChange(both, player))).toEqual([[1], [2, 3]]);
  expect(() => compareBatches([one], [both], "f")).toThrow("from f:v1 and f:v2");
  // An alias asks for a seat, whoever had it.
  expect(byVersion([both, one], "W", (row) => row)).toEqual([["W", [both, one]]]);
});
