import { useCallback, useEffect, useRef } from "react";
import { readEpisode } from "../../../engine/input/read.ts";
import { messageOf } from "../../../engine/core/errors.ts";
import { Replay } from "../../../engine/core/replay.ts";
import type { HotSpot } from "../../../engine/report/hotspots.ts";
import type { GameArt } from "../../board/scene.ts";
import { loadArt } from "../../board/games/index.ts";
import { addPainter, requestFrame } from "../../app/playback/frames.ts";
import { layersOn } from "../replay/stage/picture.ts";
import { useBoard } from "../replay/stage/use-board.ts";
import { tell } from "../../app/state/store.ts";
import { currentPalette } from "../../ui/theme/preferences.ts";
import { useLoaded } from "../../ui/use-loaded.ts";
import { useBatch } from "./batch-store.ts";
import { bytesOf } from "./entry.ts";

/** The bare map of one episode, with the trouble of many drawn over it. */
export function HotSpotMap({ file, spots }: { file: string; spots: HotSpot[] }) {
  const entry = useBatch((state) => state.entries.get(file));
  const map = useLoaded(
    useCallback(async () => {
      if (!entry) return null;
      const { game, episode } = await readEpisode(await bytesOf(entry));
      return { timeline: new Replay(game, episode), art: await loadArt(game.id) };
    }, [entry]),
  );
  return <div className="spot-map">{map && <SpotBoard {...map} spots={spots} />}</div>;
}

function SpotBoard({ timeline, art, spots }: { timeline: Replay; art: GameArt; spots: HotSpot[] }) {
  const host = useRef<HTMLDivElement>(null);
  const selection = useBatch((state) => state.spot);
  const board = useBoard(host, art, {
    onHover() {},
    onCamera() {},
    onPick: (spot) => useBatch.setState({ spot }),
    onStale: requestFrame,
    onFailure: (error) => tell(`The map could not be drawn: ${messageOf(error)}`, "error"),
  });

  useEffect(() => {
    const heaviest = Math.max(1, ...spots.map(({ weight }) => weight));
    return addPainter(() =>
      board?.draw({
        timeline,
        findings: null,
        subject: { kind: "map" },
        fraction: null,
        ghost: null,
        selection,
        hover: null,
        follow: false,
        layers: layersOn(art, null),
        spots: spots.map(({ ref, weight }) => ({ ref, heat: weight / heaviest })),
        palette: currentPalette(),
      }),
    );
  }, [board, timeline, art, spots, selection]);

  return (
    <div
      ref={host}
      className="fill"
      role="img"
      aria-label="The map, with the hot spots that are listed beside it."
    />
  );
}
