import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { addressParams, viewParams } from "../../engine/input/address.ts";
import { INITIAL_VIEW, readView, writeView } from "./view.ts";

const view = {
  tick: 122,
  selection: "lane:246",
  follow: true,
  panel: "log",
  drawer: "ledger",
  corridor: "T21",
  layers: [],
  camera: { x: 0.25, y: 0.5, zoom: 3 },
  ours: true,
  along: "T05",
  range: [40, 104.5],
  series: "jam",
  ledgerBySeat: true,
  incidentKind: "deadlock",
  turnSeat: 0,
  seatViewFolded: true,
  logText: "a & b",
  logKind: "radio",
  logSeat: 3,
  logOnlySelection: true,
  speed: 0.25,
  seat: "Gamma",
  unfolded: ["result", "incidents"],
  diagramFills: true,
  feedHidden: true,
  loop: true,
  skipLulls: true,
  breakKind: "arrives",
  breakOnlySelection: true,
  breakArmed: true,
  tool: "fix",
  lasting: true,
  fixSeat: 2,
  fixChanges: 3,
  edits: ["6:T21=route:D", "4-:Carbon.dispatch=84"],
  redecide: true,
  layout: "split",
  focus: "base",
};

test("a view survives its address, and being passed on by the command", () => {
  expect(readView(viewParams(new URLSearchParams(writeView(view).toString())))).toEqual(view);
  expect(writeView(INITIAL_VIEW).toString()).toBe("t=0");
});

test("the docs name every parameter", () => {
  const docs = readFileSync(new URL("../../docs/links.md", import.meta.url), "utf8");
  const names = [...writeView(view).keys()];
  expect(names.filter((name) => !new RegExp(`\`${name}[\`=]`).test(docs))).toEqual([]);
});

test("nonsense reads as the default", () => {
  const params = new URLSearchParams(
    "t=-x&panel=constructor&cam=1_2&layout=up&unit=&bg=1&range=9_3&speed=7&turn-seat=4",
  );
  expect(readView(params)).toEqual(INITIAL_VIEW);
});

test("the fragment wins over the query, key by key", () => {
  const params = addressParams(new URL("http://a.invalid/?replay=old&t=5&unit=T01#episode=abc&t=7"));
  expect([params.get("episode"), params.get("replay")]).toEqual(["abc", null]);
  expect(readView(params)).toMatchObject({ tick: 7, selection: "T01" });
});
