import { expect, test } from "vitest";
import { playEpisode, summarise, writeReplay } from "../../index.ts";
import { packRow, SpotStore } from "./packed-row.ts";

test.each(["flatland", "gridlock"])(
  "%s: each row comes back whole, though rows share parts",
  async (game) => {
    const rows = [await summarise("empty", new Uint8Array())];
    for (const seed of [1n, 2n, 3n])
      rows.push(await summarise(`seed-${seed}`, await writeReplay(await playEpisode(game, { seed }))));

    const store = new SpotStore();
    const kept = rows.map((row) => store.keep(structuredClone(packRow(row))));
    expect(kept.map((row) => store.whole(row))).toEqual(rows);
    expect(kept[1].losses).toBe(kept[3].losses);
  },
);
