import { describe, expect, test, vi } from "vitest";
import { GAMES } from "../../games/index.ts";
import { openReplay, playEpisode, writeReplay } from "../../index.ts";
import { checkReplay, skimReplay } from "../../input/read.ts";
import { corpusBytes, corpusNames } from "../../testing/corpus.ts";
import { hashesOf, shortFile, SUBJECTS, tamperedFile } from "../../testing/subjects.ts";
import { lightRowOf, rowOf, summarise } from "./row.ts";

describe.each(GAMES)("$id", ({ id }) => {
  const busyFile = async () => writeReplay(await playEpisode(id, SUBJECTS[id].busy));

  test.each([
    ["a busy episode", busyFile],
    ["one that fails its check", () => tamperedFile(id)],
    ...corpusNames(id).map((name) => [name, async () => corpusBytes(id, name)]),
  ])("skimming %s gives the row that opening it does", async (name, file) => {
    const bytes = await file();
    expect(await summarise(name, bytes)).toEqual(rowOf(name, await openReplay(bytes)));
  });

  test("a skimmed replay seeks backwards to the same states", async () => {
    const bytes = await busyFile();
    const hashes = hashesOf(await openReplay(bytes));
    const cursor = (await skimReplay(bytes)).cursor();
    for (let tick = hashes.length - 1; tick >= 0; tick -= 37)
      expect(cursor.seek(tick).hash).toBe(hashes[tick]);
  });

  test("a replay that is opened, unlike one that is skimmed, outlasts its bytes", async () => {
    const bytes = await shortFile(id);
    const original = bytes.slice();
    const replay = await openReplay(bytes);
    bytes.fill(0);
    expect(Buffer.from(await writeReplay(replay)).equals(original)).toBe(true);
  });

  test("a light row needs no analysis, and a replay that was only checked can still give one", async () => {
    for (const bytes of [await busyFile(), await tamperedFile(id)]) {
      const [row, checked] = [rowOf("a", await openReplay(bytes)), await checkReplay(bytes)];
      const analyser = vi.spyOn(checked.rules, "analyser");
      if (row.status === "verified") expect(row).toMatchObject(lightRowOf("a", await checkReplay(bytes)));
      expect(analyser).not.toHaveBeenCalled();
      analyser.mockRestore();
      expect(rowOf("a", checked)).toEqual(row);
    }
  });
});
