import { throttle } from "es-toolkit";
import { useEffect, useMemo, useState } from "react";
import { messageOf } from "../../../engine/core/errors.ts";
import { mapOnThreads } from "../../../engine/jobs/pool.ts";
import { reviewPlayer, type Tried } from "../../../engine/report/tactics/player-review.ts";
import { isWholeEvidence, type EpisodeRow } from "../../../engine/report/rows/row.ts";
import { tell } from "../page.ts";
import { batchThreads } from "../worker/threads.ts";
import { table } from "./table.ts";

const PUBLISH_EVERY_MS = 300;

/** By row and player. They outlast the tab and the filters, so nothing is reviewed twice. */
const found = new WeakMap<EpisodeRow, Map<string, Tried | null>>();
/** A review that was stopped stays stopped when the user comes back from an example. */
const stopped = new WeakSet<EpisodeRow[]>();

const triedSoFar = (rows: EpisodeRow[], player: string) =>
  rows.flatMap((row) => {
    const tried = found.get(row)?.get(player);
    return tried === undefined ? [] : { row, tried };
  });

/** What `signalbox review FOLDER --player` gives for the player's rows, as it is found. It runs while it is shown. */
export function useTactics(rows: EpisodeRow[], player: string) {
  const wanted = useMemo(() => rows.filter(isWholeEvidence), [rows]);
  const [episodes, setEpisodes] = useState(() => triedSoFar(wanted, player));
  const [isStopped, setStopped] = useState(stopped.has(rows));

  useEffect(() => {
    const running = new AbortController();
    const { signal } = running;
    const publish = throttle(() => setEpisodes(triedSoFar(wanted, player)), PUBLISH_EVERY_MS, { signal });
    const { entries } = table();
    const waiting = isStopped ? [] : wanted.filter((row) => !found.get(row)?.has(player));
    publish();
    const review = async () => {
      const reviewed = mapOnThreads(
        { threads: batchThreads(), inHand: 1, signal },
        waiting,
        async (thread, row) => {
          const { tried } = await thread.run("tactics", [entries.get(row.file)!, player]);
          return { row, tried };
        },
      );
      for await (const { row, tried } of reviewed) {
        found.set(row, new Map(found.get(row)).set(player, tried));
        publish();
      }
    };
    review().catch((error: unknown) => {
      if (signal.aborted) return;
      setStopped(true);
      tell(`The review stopped: ${messageOf(error)}`, "error");
    });
    return () => running.abort();
  }, [wanted, player, isStopped]);

  return {
    reviews: useMemo(() => (episodes.length > 0 ? reviewPlayer(episodes, player) : []), [episodes, player]),
    reviewed: episodes.length,
    total: wanted.length,
    isStopped,
    stop: (stop: boolean) => {
      stopped[stop ? "add" : "delete"](rows);
      setStopped(stop);
    },
  };
}
