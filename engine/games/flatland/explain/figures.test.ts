import { range } from "es-toolkit";
import { expect, test } from "vitest";
import { parseEdit } from "../../../core/edit.ts";
import { playEpisode, whatIf } from "../../../index.ts";
import { pointOf } from "../rules/grid.ts";

const replay = await playEpisode("flatland", { seed: 1n, settings: { maxTicks: "240" } });

test("an order is drawn along the cells that its train then takes", async () => {
  let followed = 0;
  for (const text of ["3-:T21=route:J6", "3-:T02=siding:S1", "2-:T09=route:D", "4-:T13=run"]) {
    const edit = parseEdit(text);
    const [{ path }, label] = replay.explainer.drawEdit(edit);
    expect(label.path).toEqual([edit.subject]);
    const cursor = (await whatIf(replay, [text])).cursor();
    const cells = range(16 * (edit.turn - 1), 240)
      .map((tick) => cursor.seek(tick).state.cell[Number(edit.subject.slice(1)) - 1])
      .filter((cell, index, all) => cell >= 0 && cell !== all[index - 1]);
    expect(path.slice(0, cells.length)).toEqual(cells.map(pointOf));
    followed += cells.length;
  }
  expect(followed).toBeGreaterThan(30);
});

test("the recorded order is drawn as the episode gave it, and a hold has no way", async () => {
  const held = await whatIf(replay, ["3:T21=hold"]);
  expect(held.explainer.drawEdit(parseEdit("3:T21=recorded"))).toEqual([
    { path: ["T21"], text: "T21: hold" },
  ]);
  expect(replay.explainer.drawEdit(parseEdit("3:Alpha=timetable"))).toEqual([]);
});
