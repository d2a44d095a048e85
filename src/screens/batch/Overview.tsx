import { groupBy, meanBy, uniq } from "es-toolkit";
import { useMemo } from "react";
import { countedRows } from "../../../engine/report/rows/players.ts";
import type { EpisodeRow, ReadableRow } from "../../../engine/report/rows/row.ts";
import { percent } from "../../../engine/text/phrases.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { isWin, variantOf } from "../../app/batch/rows.ts";
import { Key } from "../../ui/charts.tsx";
import { Quoted } from "../../ui/labels.tsx";
import { columnsPath } from "./pictures.tsx";

const MOST_VARIANTS = 2;
/** Fewer have no shape, and the table shows them all at once. */
const FEWEST_EPISODES = 8;
const MOST_BINS = 40;

/** How the results are spread, in the variants played most. */
export function Overview({ rows, player }: { rows: EpisodeRow[]; player: string | null }) {
  const variants = useMemo(
    () =>
      Object.entries(groupBy(countedRows(rows), variantOf))
        .filter(([, alike]) => alike.length >= FEWEST_EPISODES)
        .sort(([, a], [, b]) => b.length - a.length)
        .slice(0, MOST_VARIANTS),
    [rows],
  );
  return (
    <div className="overview">
      {variants.map(([variant, alike]) => (
        <Spread key={variant} variant={variant} rows={alike} player={player} />
      ))}
    </div>
  );
}

function Spread({ variant, rows, player }: { variant: string; rows: ReadableRow[]; player: string | null }) {
  const { terms } = rows[0];
  const won = rows.filter((row) => isWin(row, player));
  // Among rivals somebody always wins, which says nothing until a player is chosen.
  const showsWins = player !== null || rows.every(({ wins }) => uniq(wins).length === 1);
  return (
    <section aria-label={`Results in ${variant}`}>
      <div>
        <p className="eyebrow clipped">
          <Quoted text={variant} /> · {counted(rows.length, "episode")}
        </p>
        <p className="figures muted">
          <span>
            <b>{meanBy(rows, resultOf).toFixed(1)}</b> {terms.unit}
          </span>
          {showsWins && (
            <span>
              <b>{percent(won.length, rows.length)}</b> {terms.win}
            </span>
          )}
          <span>
            <b>{meanBy(rows, ({ lockups }) => lockups).toFixed(1)}</b> lock-ups
          </span>
        </p>
      </div>
      <Histogram rows={rows} won={showsWins ? won : []} />
    </section>
  );
}

const resultOf = ({ result }: ReadableRow) => result ?? 0;

function Histogram({ rows, won }: { rows: ReadableRow[]; won: ReadableRow[] }) {
  const { terms } = rows[0];
  const results = rows.map((row) => Math.floor(resultOf(row))).sort((a, b) => a - b);
  const [lowest, highest] = [Math.max(0, results[0] - 1), results.at(-1)! + 1];
  const step = Math.ceil((highest - lowest + 1) / MOST_BINS);
  const countsOf = (some: ReadableRow[]) => {
    const counts = Array<number>(Math.floor((highest - lowest) / step) + 1).fill(0);
    for (const row of some) counts[Math.floor((resultOf(row) - lowest) / step)]++;
    return counts;
  };
  const counts = countsOf(rows);
  const tallest = Math.max(...counts);
  return (
    <figure>
      <svg
        viewBox={`0 ${-tallest} ${counts.length} ${tallest}`}
        preserveAspectRatio="none"
        role="img"
        aria-label={`Episodes by result, from ${results[0]} to ${results.at(-1)} ${terms.unit}`}
      >
        <path d={columnsPath(counts)} />
        <path className="good" d={columnsPath(countsOf(won))} />
      </svg>
      <figcaption>
        <ul className="keys">
          <li>{numeral(lowest)}</li>
          <Key shape="bar" thickness={8} colour="track" label={`Episodes by ${terms.unit}`} />
          {won.length > 0 && <Key shape="bar" thickness={8} colour="good" label={terms.win} />}
          <li>{numeral(lowest + step * counts.length - 1)}</li>
        </ul>
      </figcaption>
    </figure>
  );
}
