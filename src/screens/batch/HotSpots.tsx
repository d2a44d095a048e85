import { useMemo } from "react";
import { hotSpotsByMap, type HotSpot, type MapHotSpots } from "../../../engine/report/hotspots.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import {
  chooseMap,
  chooseSpot,
  gameTitle,
  openAt,
  useBatch,
  useFilteredRows,
} from "../../app/batch/table.ts";
import { Select } from "../../ui/controls.tsx";
import { Quoted } from "../../ui/labels.tsx";
import { HotSpotMap } from "./HotSpotMap.tsx";

const MOST_SPOTS = 40;

const nameOf = ({ game, map }: MapHotSpots) => `${gameTitle(game)} · ${map}`;

export function HotSpots() {
  const rows = useFilteredRows();
  const maps = useMemo(() => hotSpotsByMap(rows).sort((a, b) => nameOf(a).localeCompare(nameOf(b))), [rows]);
  const wanted = useBatch((state) => state.map);
  const chosen = maps.find((map) => nameOf(map) === wanted) ?? maps.at(0);
  const spots = useMemo(() => chosen?.spots.slice(0, MOST_SPOTS) ?? [], [chosen]);
  const example = rows.find(
    (row) => row.status !== "unreadable" && row.game === chosen?.game && row.map === chosen.map,
  );
  if (!chosen || !example) return <p className="empty muted">No episode to show.</p>;

  return (
    <div className="hot-spots">
      <HotSpotMap file={example.file} spots={spots} />
      <div className="spot-list stack">
        <Select
          label="Map"
          value={nameOf(chosen)}
          options={maps.map((map) => [nameOf(map), `${nameOf(map)} (${counted(map.episodes, "episode")})`])}
          onChange={chooseMap}
        />
        <p className="muted">
          {spots.length === 0
            ? "Nothing was blocked on this map."
            : "A circle's area is the time lost there, and the worst are red."}
        </p>
        <ol>
          {spots.map((spot) => (
            <Spot key={spot.ref} spot={spot} />
          ))}
        </ol>
      </div>
    </div>
  );
}

const bringIntoView = (element: HTMLElement | null) =>
  element?.parentElement?.scrollIntoView({ block: "nearest" });

const trouble = ({ lockups, weight }: Pick<HotSpot, "lockups" | "weight">) =>
  `${lockups > 0 ? `${counted(lockups, "lock-up")} · ` : ""}${numeral(weight)} ticks`;

function Spot({ spot }: { spot: HotSpot }) {
  const open = useBatch((state) => state.spot === spot.ref);
  return (
    <li>
      <button aria-expanded={open} onClick={() => chooseSpot(open ? null : spot.ref)}>
        <span>{spot.label}</span>
        <span className="muted">{trouble(spot)}</span>
      </button>
      {open && (
        <ol ref={bringIntoView} aria-label={`Episodes at ${spot.label}`}>
          {spot.episodes.map((episode) => (
            <li key={episode.file}>
              <button onClick={() => openAt(episode.file, { tick: episode.tick, ref: spot.ref })}>
                <span className="link clipped">
                  <Quoted text={episode.file} />
                </span>
                <span className="muted">{trouble(episode)}</span>
              </button>
            </li>
          ))}
          {spot.count > spot.episodes.length && (
            <li className="muted">and {numeral(spot.count - spot.episodes.length)} milder ones</li>
          )}
        </ol>
      )}
    </li>
  );
}
