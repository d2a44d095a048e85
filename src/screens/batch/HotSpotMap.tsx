import { useCallback, useEffect, useReducer, useRef } from "react";
import { messageOf } from "../../../engine/core/errors.ts";
import { Replay } from "../../../engine/core/replay.ts";
import { readEpisode } from "../../../engine/input/read.ts";
import type { HotSpot } from "../../../engine/report/rows/hot-spots.ts";
import { bytesOf } from "../../../engine/input/batch.ts";
import { changeTable, useBatch } from "../../app/batch/table.ts";
import { tell } from "../../app/page.ts";
import { layersOn } from "../../app/replay/boards.ts";
import { loadArt } from "../../board/games/index.ts";
import type { GameArt } from "../../board/scene.ts";
import { useLoaded } from "../../ui/on-demand.tsx";
import { usePalette } from "../../ui/theme/preferences.ts";
import { useBoard } from "../use-board.ts";

/** The bare map of one episode, with the trouble of many drawn over it. */
export function HotSpotMap({ file, spots }: { file: string; spots: HotSpot[] }) {
  const entry = useBatch((state) => state.entries.get(file));
  const map = useLoaded(
    useCallback(async () => {
      if (!entry) return null;
      const { game, episode } = await readEpisode(await bytesOf(entry));
      return { replay: new Replay(game, episode), art: await loadArt(game.id) };
    }, [entry]),
  );
  return <div className="spot-map">{map && <SpotBoard {...map} spots={spots} />}</div>;
}

function SpotBoard({ replay, art, spots }: { replay: Replay; art: GameArt; spots: HotSpot[] }) {
  const host = useRef<HTMLDivElement>(null);
  const selection = useBatch((state) => state.spot);
  const palette = usePalette();
  const [redraws, redraw] = useReducer((count: number) => count + 1, 0);
  const board = useBoard(host, art, {
    onHover() {},
    onCamera() {},
    onPick: (spot) => changeTable({ spot }),
    onStale: redraw,
    onFailure: (error) => tell(`The map could not be drawn: ${messageOf(error)}`, "error"),
  });

  useEffect(() => {
    const heaviest = Math.max(1, ...spots.map(({ weight }) => weight));
    board?.draw({
      replay,
      findings: null,
      subject: { kind: "map" },
      fraction: null,
      ghost: null,
      selection,
      hover: null,
      follow: false,
      layers: layersOn(art, null),
      spots: spots.map(({ ref, weight }) => ({ ref, heat: weight / heaviest })),
      palette,
    });
  }, [board, replay, art, spots, selection, palette, redraws]);

  return (
    <div
      ref={host}
      className="fill"
      role="img"
      aria-label="The map, with the hot spots that are listed beside it."
    />
  );
}
