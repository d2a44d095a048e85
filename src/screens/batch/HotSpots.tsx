import { groupBy } from "es-toolkit";
import { useMemo, type ReactNode } from "react";
import type { HotSpot } from "../../../engine/report/rows/hot-spots.ts";
import { withoutCopies } from "../../../engine/report/rows/identity.ts";
import { isEvidence, LOCKUP_DEFINITION, type ReadableRow } from "../../../engine/report/rows/row.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { useHotSpots } from "../../app/batch/hot-spots.ts";
import { openEpisode } from "../../app/batch/open-episode.ts";
import { gameTitle, useChosenRows } from "../../app/batch/rows.ts";
import { changeTable, shortName, useBatch } from "../../app/batch/table.ts";
import { Select } from "../../ui/controls.tsx";
import { Clipped, Quoted } from "../../ui/labels.tsx";
import { NoMatch, NothingCounts } from "./empty.tsx";
import { HotSpotMap } from "./HotSpotMap.tsx";
import { Bar } from "./pictures.tsx";

const MOST_SPOTS = 40;

const mapOf = ({ game, map }: ReadableRow) => `${gameTitle(game)} · ${map}`;

export function HotSpots() {
  const { whole } = useChosenRows();
  const byMap = useMemo(() => groupBy(withoutCopies(whole.filter(isEvidence)), mapOf), [whole]);
  const wanted = useBatch((state) => state.map);
  const maps = Object.keys(byMap).sort();
  const map = maps.find((name) => name === wanted) ?? maps.at(0);
  if (!map) return whole.length === 0 ? <NoMatch /> : <NothingCounts />;
  return (
    <SpotsOfMap rows={byMap[map]}>
      <Select
        label="Map"
        value={map}
        options={maps.map((name) => [name, `${name} (${counted(byMap[name].length, "episode")})`])}
        onChange={(chosen) => changeTable({ map: chosen, spot: null })}
      />
    </SpotsOfMap>
  );
}

function SpotsOfMap({ rows, children }: { rows: ReadableRow[]; children: ReactNode }) {
  const player = useBatch((state) => state.player ?? null);
  const all = useHotSpots(rows, player);
  const spots = useMemo(() => all?.slice(0, MOST_SPOTS) ?? [], [all]);
  const heaviest = Math.max(1, ...spots.map(({ weight }) => weight));
  const who = player ? <Quoted text={player} /> : "everyone";
  return (
    <div className="hot-spots">
      <HotSpotMap file={rows[0].file} spots={spots} />
      <div className="spot-list stack">
        {children}
        {spots.length === 0 ? (
          <p className="muted">{all ? "No time was lost on this map." : "Adding up…"}</p>
        ) : (
          <p className="muted">
            Where {who} lost time{player && ", holds included"}. The more time, the larger and redder the
            circle, and the longer the bar.{" "}
            {spots[0].lockups > 0 && `Places with lock-ups come first. ${LOCKUP_DEFINITION}`}
          </p>
        )}
        <ol>
          {spots.map((spot) => (
            <Spot key={spot.ref} spot={spot} heaviest={heaviest} />
          ))}
        </ol>
        {all && all.length > spots.length && (
          <p className="muted">and {counted(all.length - spots.length, "milder place")}</p>
        )}
      </div>
    </div>
  );
}

const bringIntoView = (element: HTMLElement | null) =>
  element?.parentElement?.scrollIntoView({ block: "nearest" });

const trouble = ({ lockups, weight }: Pick<HotSpot, "lockups" | "weight">) =>
  `${lockups > 0 ? `${counted(lockups, "lock-up")} · ` : ""}${numeral(weight)} ticks`;

function Spot({ spot, heaviest }: { spot: HotSpot; heaviest: number }) {
  const open = useBatch((state) => state.spot === spot.ref);
  return (
    <li>
      <button
        className="item"
        aria-expanded={open}
        onClick={() => changeTable({ spot: open ? null : spot.ref })}
      >
        <span>
          <Quoted text={spot.label} />
        </span>
        <span className="muted">{trouble(spot)}</span>
        <Bar share={spot.weight / heaviest} tone="warning" />
      </button>
      {open && (
        <ol ref={bringIntoView} aria-label={`Episodes at ${spot.label}`}>
          {spot.episodes.map((episode) => (
            <li key={episode.file}>
              <button
                className="item"
                onClick={() =>
                  openEpisode(episode.file, { tick: episode.tick, selection: spot.ref, panel: "summary" })
                }
              >
                <Clipped text={shortName(episode.file)} className="link" />
                <span className="muted">{trouble(episode)}</span>
              </button>
            </li>
          ))}
          {spot.count > spot.episodes.length && (
            <li className="muted">and {counted(spot.count - spot.episodes.length, "milder one")}</li>
          )}
        </ol>
      )}
    </li>
  );
}
