import { expect, test } from "vitest";
import { withLinks } from "../analysis/names.ts";
import { plainText, playEpisode } from "../index.ts";
import { readPrinted } from "./printed.ts";

const rail = await playEpisode("flatland", { seed: 1n, settings: { maxTicks: "32" } });
const city = await playEpisode("gridlock", { seed: 1n, settings: { episodeTicks: "240" } });
const drawing = (...draws) => draws.map((draw) => JSON.stringify({ draw })).join("\n");

test("names in a line are links, and the line reads as it was printed", () => {
  const [[x, y]] = rail.explainer.drawEdit({ turn: 1, subject: "T01", value: "run" })[0].path;
  const line = `A train: T04 meets T17 at J2, S1, station D or [ ${x}, ${y} ]; not T99, XT04, (0,0) or m[${x},${y}]`;
  const refs = (replay, text) => withLinks(replay, text).flatMap(({ ref }) => ref ?? []);
  expect(refs(rail, line)).toEqual(["T04", "T17", "junction:J2", "siding:S1", "station:D", `cell:${x},${y}`]);
  expect(plainText(withLinks(rail, line))).toBe(line);
  expect(refs(city, "V12 waits at (2, 3) in CENTRE on (2,6)→(2,5), not V9999 or (9,9)")).toEqual([
    ...["V12", "node:2,3", "district:CENTRE"],
    expect.stringMatching(/^lane:/),
  ]);
});

test("draw lines become figures, and all else stays text", () => {
  const path = [[9, 6], [9, 5], "j2"];
  const output = `\u001b[33mhello\u001b[0m\r\n${drawing({ at: "T04", text: "gives\nway" }, { path })}\n{"draw" later}\n`;
  expect(readPrinted(rail, output)).toEqual({
    lines: ["hello", '{"draw" later}'].map((text) => ({ text, problem: null })),
    figures: [
      { path: ["T04"], text: "gives way" },
      { path: [[9, 6], [9, 5], "junction:J2"], text: "" },
    ],
  });
});

test("a draw line that cannot be drawn stays, with the reason", () => {
  const output = drawing({ at: "T99" }, { at: [9, 9] }, { path: [] }, null, {
    path: Array(1001).fill([0, 0]),
  });
  const { lines, figures } = readPrinted(city, output);
  expect(figures).toEqual([]);
  expect(lines.map(({ problem }) => problem)).toEqual(
    ['no "T99"', "no [9,9]", "needs", "needs", "1000 points"].map((part) => expect.stringContaining(part)),
  );
  expect(readPrinted(city, "{'draw': {'at': 'V1'}}").lines[0].problem).toMatch("JSON");
  expect(readPrinted(city, drawing(...Array(150).fill({ at: "V1" }))).figures).toHaveLength(100);
});
