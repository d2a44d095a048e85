import { readFileSync } from "node:fs";
import { isEqual } from "es-toolkit";
import { expect, test } from "vitest";
import { addressParams, viewParams } from "./address.ts";
import { INITIAL_VIEW, readView, VIEW_KEYS, writeView } from "./view.ts";

/** Between them, these give every kind of parameter a value that is not its default. */
const SAMPLES = [
  ...["1", "2", "40_104.5", "0.5_1.5_3", "a & b"],
  ...["log", "ledger", "fix", "split", "base"],
];

test.each(VIEW_KEYS)("%s survives the address, and being passed on by the command", (name) => {
  const views = SAMPLES.map((text) => readView(new URLSearchParams({ [name]: text })));
  expect(views.some((view) => !isEqual(view, INITIAL_VIEW))).toBe(true);
  for (const view of views) {
    expect(readView(viewParams(new URLSearchParams(writeView(view).toString())))).toEqual(view);
  }
});

test("lists, numbers and the absence of layers are read as they are meant", () => {
  const address = "t=122&open=result_incidents&layers=&cam=0.25_0.5_3&range=40_104.5&turn-seat=0&speed=0.25";
  expect(readView(new URLSearchParams(`${address}&edit=6:T21=route:D&edit=7:T01=hold`))).toMatchObject({
    tick: 122,
    unfolded: ["result", "incidents"],
    layers: [],
    camera: { x: 0.25, y: 0.5, zoom: 3 },
    range: [40, 104.5],
    turnSeat: 0,
    speed: 0.25,
    edits: ["6:T21=route:D", "7:T01=hold"],
  });
  expect(writeView(INITIAL_VIEW).toString()).toBe("t=0");
});

test("the docs name every parameter", () => {
  const docs = readFileSync(new URL("../../docs/links.md", import.meta.url), "utf8");
  expect(VIEW_KEYS.filter((name) => !new RegExp(`\`${name}[\`=]`).test(docs))).toEqual([]);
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
