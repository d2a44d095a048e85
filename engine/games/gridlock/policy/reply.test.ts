import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { CORPUS, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { readPlan } from "../format/plan-entry.ts";
import { DEFAULT_PLAN, planFields } from "../rules/plan.ts";
import { readReply } from "./reply.ts";

test.skipIf(!hasCorpus)("replies are repaired as the game's own code repairs them", () => {
  const cases = JSON.parse(readFileSync(join(CORPUS, "gridlock/plan_repair.json"), "utf8"));
  expect(cases).toHaveLength(28);
  for (const { previous, reply, plan } of cases) {
    const read = readReply(readPlan(previous), reply);
    expect(read && planFields(read.plan), reply).toEqual(plan);
  }
});

test.each([
  ['He said "go: {"dispatch":7}', { dispatch: 7 }],
  ['{"dispatch":7 /* { */ }', { dispatch: 7 }],
  ['{"dispatch":"\u00a07","corridor":"ſe"}', { dispatch: 100, corridor: null }],
  ['{"corridor":{"bx":1.0,"by":2}}', { corridor: [0, 2] }],
  ['{"say":"\u00a0\\"bx\\":1.5"}', { say: '\u00a0"bx":1.5' }],
])("%j", (reply, expected) => {
  expect(planFields(readReply(DEFAULT_PLAN, reply).plan)).toMatchObject(expected);
});

test("only the first object is tried", () => {
  expect(readReply(DEFAULT_PLAN, '{oops} {"dispatch":7}')).toBeNull();
  expect(readReply(DEFAULT_PLAN, '{} {"dispatch":7}')).toBeNull();
});

test("each value that is not played as given is listed, and no other", () => {
  const listed = (reply) =>
    readReply({ ...DEFAULT_PLAN, corridor: 4 }, JSON.stringify(reply)).rejections.map(plainText);
  expect(listed({ dispatch: "70%", priority: "Close", corridor: "none", avoid: null })).toEqual([]);
  expect(listed({ patience: 250, dispatch: "lots", priority: 2, corridor: null, avoid: [1, 1] })).toEqual([
    "patience 250 is outside 0 to 100, so the game plays 100.",
    'dispatch "lots" is not a number, so the game plays 100.',
    "priority 2 is not near, far or fifo, so the game plays fifo.",
    "corridor null does not clear a district, as “none” would, so the game plays CENTRE.",
    "avoid [1,1] is also the corridor, so the game plays none.",
  ]);
});
