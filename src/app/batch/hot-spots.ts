import { useEffect, useRef, useState } from "react";
import { HotSpotTally, type MapHotSpots } from "../../../engine/report/rows/hot-spots.ts";
import { forPlayer } from "../../../engine/report/rows/one-player.ts";
import type { ReadableRow } from "../../../engine/report/rows/row.ts";
import { table } from "./table.ts";

const SLICE_MS = 12;

interface Count {
  player: string | null;
  tally: HotSpotTally;
  added: ReadableRow[];
}

/**
 * The hot spots of one map's rows, or undefined while they are first added up. Thousands take a second, so it is
 * done a slice at a time, and rows that join the end are added to the count so far.
 */
export function useHotSpots(rows: ReadableRow[], player: string | null): MapHotSpots["spots"] | undefined {
  const count = useRef<Count>(null);
  const [shown, setShown] = useState<Omit<Count, "tally"> & Pick<MapHotSpots, "spots">>();

  useEffect(() => {
    if (!count.current || !leadsTo(count.current, rows, player))
      count.current = { player, tally: new HotSpotTally(), added: [] };
    const { tally, added } = count.current;
    const addSlice = () => {
      for (const end = performance.now() + SLICE_MS; added.length < rows.length;) {
        if (performance.now() > end) return void (timer = setTimeout(addSlice));
        const row = rows[added.length];
        const whole = table().spots.whole(row);
        tally.add(player ? forPlayer(whole, player)! : whole);
        added.push(row);
      }
      setShown({ player, added: rows, spots: tally.maps().at(0)?.spots ?? [] });
    };
    let timer = setTimeout(addSlice);
    return () => clearTimeout(timer);
  }, [rows, player]);

  return shown && leadsTo(shown, rows, player) ? shown.spots : undefined;
}

const leadsTo = (count: Omit<Count, "tally">, rows: ReadableRow[], player: string | null) =>
  count.player === player && count.added.every((row, index) => row === rows[index]);
