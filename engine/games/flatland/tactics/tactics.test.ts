import { expect, test } from "vitest";
import { playEpisode } from "../../../actions/play.ts";
import { promptFor } from "../../../core/tactics.ts";
import { byTheWords } from "../testing/by-the-words.ts";
import { flatlandTactics } from "./tactics.ts";

const { playbook, combinations } = flatlandTactics;
const STEERING = playbook.tactics.map(({ id }) => id).filter((id) => !/^(never|no)-/.test(id));

/** Where every train stands at each turn. Orders may differ in name and still take one path. */
function movesIn(replay) {
  const cursor = replay.cursor();
  return Array.from({ length: 12 }, (_, turn) => [...cursor.seek(16 * turn).state.cell]);
}

const play = async (seed, policy, variant = "mainline") =>
  movesIn(
    await playEpisode("flatland", {
      seed,
      seats: [policy],
      settings: { variant, maxTicks: "176" },
      onTrouble() {},
    }),
  );

test.each([...STEERING.map((id) => [[id]]), [STEERING]])("%s moves trains as its words say", async (own) => {
  // It amends a detour, and so has nothing to do alone.
  const ids = own.join() === "stand-firm" ? ["free-exit", "stand-firm"] : own;
  const without = ["timetable", ...ids.slice(0, -1)].join("+");
  let changed = 0;
  for (const [seed, variant] of [[2n], [3n], [4n, "branchline"]]) {
    const moves = await play(seed, ["timetable", ...ids].join("+"), variant);
    expect(moves).toEqual(await play(seed, byTheWords(ids), variant));
    if (String(moves) !== String(await play(seed, without, variant))) changed++;
  }
  expect(changed).toBeGreaterThan(0);
});

test.each([
  ["never-hold", { verb: "hold" }],
  ["never-park", { verb: "siding", at: "S3" }],
  ["no-detour", { verb: "route", via: "J9" }],
])("%s turns that order, and no other, into run", async (id, order) => {
  const decide = ({ your_trains }) => ({ orders: your_trains.map(({ id }) => ({ train: id, ...order })) });
  const others = ["never-hold", "never-park", "no-detour"].filter((other) => other !== id);
  expect(await play(5n, { name: "mine", decide, tactics: [id] })).toEqual(await play(5n, "timetable"));
  expect(await play(5n, { name: "mine", decide, tactics: others })).toEqual(await play(5n, decide));
});

test("no-late-detour ends the detours that would make a moving train late, and no others", async () => {
  const counts = { ended: 0, left: 0 };
  const detouring =
    (judge) =>
    (view, { map }) => ({
      orders: view.your_trains.flatMap((train) => {
        if (!train.cell) return [];
        // A place of its own each turn, so that no order is a repeat.
        const via = view.network.junctions[view.turn % 9];
        const first = map.route(train, via);
        const steps = [...first, ...map.route(first.at(-1) ?? train, train.target)];
        const cells = 1 + steps.findIndex((step) => map.distance(step, train.target) === 0);
        const isLate = (cells) => view.tick + cells * train.ticks_per_cell > train.scheduled_arrival;
        const { stalled } = view.block_occupancy.find(({ id }) => id === train.id);
        const ends = judge && !stalled && isLate(cells) && !isLate(map.distance(train, train.target));
        if (judge) counts[ends ? "ended" : "left"]++;
        return { train: train.id, ...(ends ? { verb: "run" } : { verb: "route", via }) };
      }),
    });
  const amended = await play(6n, { name: "mine", decide: detouring(false), tactics: ["no-late-detour"] });
  expect(amended).toEqual(await play(6n, detouring(true)));
  expect(Math.min(counts.ended, counts.left)).toBeGreaterThan(5);
});

test("a tactic lets go of a train that its player never names", async () => {
  const silent = { name: "mine", decide: () => ({ orders: [] }), tactics: STEERING };
  expect(await play(2n, silent)).toEqual(await play(2n, ["timetable", ...STEERING].join("+")));
});

test("every combination fits in 1,200 characters, and explains the words that it uses", () => {
  for (const ids of combinations) expect(promptFor(playbook, ids).length).toBeLessThan(1200);
  expect(promptFor(playbook, ["never-hold"])).not.toMatch(/A way is|Spare|A section is/);
  expect(promptFor(playbook, ["one-way"])).toMatch(/A way is.*Spare =.*A section is/);
  expect(promptFor(playbook, ["free-exit"])).toMatch(/A section is.*A way is clear/);
});
