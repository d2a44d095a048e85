import { expect, test } from "vitest";
import { plainText } from "../../../text/prose.ts";
import { DEFAULT_SETTINGS } from "../rules/config.ts";
import { orderKey, Verb } from "../rules/orders.ts";
import { Status } from "../rules/state.ts";
import { World } from "../rules/world.ts";
import { readReply } from "./reply.ts";

/** T01 has `siding S2`, and T06 has arrived. */
const world = new World({ ...DEFAULT_SETTINGS, seed: 42n, networkPool: "mainline" });
world.book.command(0, { verb: Verb.siding, arg: "S2" });
world.state.order[0] = 1;
world.state.status[5] = Status.arrived;

const read = (reply) => readReply(world, 0, typeof reply === "string" ? reply : JSON.stringify(reply));
const hold = { train: "T01", verb: "hold" };

test.each([
  [[{ train: "T01", verb: "teleport" }], "siding:S2", 1],
  [[{ train: "T01", verb: "siding" }], "siding:S2", 1],
  [[{ train: "T01", verb: "siding", at: "S9" }], "siding:S2", 1],
  [[{ train: "T01", verb: "route", at: "D" }], "siding:S2", 1],
  [[{ train: "T01", verb: "holding" }], "siding:S2", 1],
  [[{ train: "T01", verb: "teleport" }, hold], "siding:S2", 2],
  [[{ ...hold, train: "T20" }], "siding:S2", 1],
  [[{ ...hold, train: "T06" }], "siding:S2", 1],
  [[{ ...hold, train: "T1" }], "siding:S2", 1],
  [[null, [hold], hold], "hold", 2],
  [hold, "siding:S2", 0],
  [[{ train: " t01\n", verb: "Sidings", at: "s3" }], "siding:S3", 0],
  [[{ train: "T01", verb: "route", via: "j9" }], "route:J9", 0],
  [[{ ...hold, at: "S9" }], "hold", 0],
])("the orders %j leave T01 with %s, and %i rejected", (orders, order, rejected) => {
  const dispatch = read({ orders });
  expect(dispatch.orders.map(orderKey)).toEqual([order, "run", "run", "run", "run", "run"]);
  expect(dispatch.rejections).toHaveLength(rejected);
});

test("of 20 entries that cycle through a seat's trains, 14 are rejected", () => {
  const orders = Array.from({ length: 20 }, (_, index) => ({ ...hold, train: `T${13 + (index % 6)}` }));
  const { rejections } = readReply(world, 2, JSON.stringify({ orders }));
  expect(rejections).toHaveLength(14);
  expect(plainText(rejections[0])).toBe("Order 7 is rejected: all 6 trains have been named already.");
});

test.each([
  ['Sure.\n```json\n{"say":"x"}\n```\nDone {', "x"],
  ['{} {"say":"x"}', ""],
  ['{oops} {"say":"x"}', "x"],
  ['A 5" gauge: {"say":"x"}', "x"],
  ['"{"say":"y"}" {"say":"x"}', "x"],
  [`${"é".repeat(2042)} {"say":"x"}`, "x"],
  [`${"é".repeat(2043)}{"say":"x"}`, undefined],
  ["no braces", undefined],
])("the object is found as the game finds it: %#", (text, say) => {
  expect(read(text)?.say).toBe(say);
});

test("talk is put on one line, trimmed and cut by code points", () => {
  expect(read({ say: "\u0007 a\nb\u0000\u00a0 ", notes: "🚂".repeat(300) })).toMatchObject({
    say: "a b\u00a0",
    notes: "🚂".repeat(240),
  });
  expect(read({ say: "x".repeat(200), notes: 5 })).toMatchObject({ say: "x".repeat(120), notes: "" });
});
