import { groupBy, sum } from "es-toolkit";
import { useCallback, useMemo } from "react";
import { gameNamed } from "../../../engine/games/index.ts";
import { playerTotals, type PlayerTotal } from "../../../engine/report/players.ts";
import { numeral } from "../../../engine/text/prose.ts";
import { useChosenRows, variantOf } from "../../app/batch/rows.ts";
import { changeTable, filterTable } from "../../app/batch/table.ts";
import { Quoted } from "../../ui/labels.tsx";
import { useLoaded } from "../../ui/on-demand.tsx";
import { NoMatch, NothingCounts } from "./Filters.tsx";

export function PlayerTables() {
  const rows = useChosenRows().whole;
  const variants = useMemo(() => Object.entries(groupBy(playerTotals(rows), variantOf)), [rows]);
  if (variants.length === 0) return rows.length === 0 ? <NoMatch /> : <NothingCounts />;
  return (
    <div className="player-tables">
      {variants.map(([variant, totals]) => (
        <PlayerTable key={variant} variant={variant} totals={totals} />
      ))}
      <p className="muted">
        Games and variants are never pooled. Episodes that failed their check or were cut short, and what-ifs,
        are left out. Intervals are 95%, with one sample an episode. The causes are shares of the player's own
        ticks. Intervals that overlap can hide a real difference:{" "}
        <button className="link" onClick={() => changeTable({ tab: "compare", by: "players" })}>
          compare two players in pairs
        </button>
        .
      </p>
    </div>
  );
}

const percent = (share: number) => `${(100 * share).toFixed(1)}%`;

function PlayerTable({ variant, totals }: { variant: string; totals: PlayerTotal[] }) {
  const { game } = totals[0];
  const rules = useLoaded(useCallback(() => gameNamed(game).rules(), [game]));
  const causes = rules?.causes.filter(({ id }) => totals.some(({ ledger }) => ledger[id] > 0)) ?? [];
  const headings = [
    "Episodes",
    "Mean score",
    "Interval",
    "Wins",
    "Fallback turns",
    ...causes.map(({ label }) => label),
  ];
  return (
    <section className="stack tight" aria-label={variant}>
      <h2>{variant}</h2>
      <div className="sideways" tabIndex={0}>
        <table className="data-table">
          <thead>
            <tr>
              <th>Player</th>
              {headings.map((heading) => (
                <th key={heading} className="number">
                  {heading}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {totals.map(({ player, episodes, meanScore, interval, wins, fallbackShare, ledger }) => (
              <tr key={player}>
                <th scope="row">
                  <button
                    className="link clipped"
                    onClick={() => filterTable({ player, variant, tab: "episodes" })}
                  >
                    <Quoted text={player} />
                  </button>
                </th>
                <td className="number">{numeral(episodes)}</td>
                <td className="number">
                  <b>{meanScore.toFixed(1)}</b>
                </td>
                <td className="number muted">
                  {interval ? `± ${(interval.high - meanScore).toFixed(1)}` : "–"}
                </td>
                <td className="number">{numeral(wins)}</td>
                <td className={fallbackShare > 0 ? "number warning" : "number muted"}>
                  {percent(fallbackShare)}
                </td>
                {causes.map(({ id, nature }) => {
                  const share = (ledger[id] ?? 0) / (sum(Object.values(ledger)) || 1);
                  const heat = nature === "loss" ? Math.min(24, Math.round(share * 80)) : 0;
                  return (
                    <td
                      key={id}
                      className="number"
                      title={`${numeral(ledger[id] ?? 0)} ticks`}
                      style={{ background: `color-mix(in srgb, var(--warning) ${heat}%, transparent)` }}
                    >
                      {percent(share)}
                    </td>
                  );
                })}
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </section>
  );
}
