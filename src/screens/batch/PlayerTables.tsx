import { groupBy, sum } from "es-toolkit";
import { useCallback, useMemo } from "react";
import type { Cause } from "../../../engine/core/findings.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { lossesOf } from "../../../engine/report/rows/ledger.ts";
import { shownTotals, type PlayerTotal } from "../../../engine/report/rows/players.ts";
import { capitalised, percent } from "../../../engine/text/phrases.ts";
import { numeral } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { matchingRows, isReadable, namingIn, useChosenRows, variantOf } from "../../app/batch/rows.ts";
import { changeTable, filterTable, useBatch } from "../../app/batch/table.ts";
import { StackedBar, Swatch } from "../../ui/charts.tsx";
import { Quoted } from "../../ui/labels.tsx";
import { useLoaded } from "../../ui/on-demand.tsx";
import { fillOf, partsByCause } from "../replay/diagrams/ledger-parts.ts";
import { PlayerName } from "./columns.tsx";
import { NoMatch, NothingCounts } from "./empty.tsx";
import { Estimate } from "./pictures.tsx";

export function PlayerTables() {
  // A chosen player is marked among the others, whose records stay whole, as their links will show them.
  const rows = useBatch(matchingRows);
  const nameOf = useBatch(namingIn);
  const chosen = useChosenRows().whole;
  const variants = useMemo(() => {
    const played = new Set(chosen.filter(isReadable).map(variantOf));
    return Object.entries(groupBy(shownTotals(rows, nameOf), variantOf)).filter(([name]) => played.has(name));
  }, [rows, nameOf, chosen]);
  if (variants.length === 0) return chosen.length === 0 ? <NoMatch /> : <NothingCounts />;
  return (
    <div className="stack batch-page player-tables">
      {variants.map(([variant, totals]) => (
        <PlayerTable key={variant} variant={variant} totals={totals} />
      ))}
      <p className="muted">
        Only whole, verified episodes count, each once, and no what-if. Intervals are 95%. Those that overlap
        can hide a real difference, so{" "}
        <button className="link" onClick={() => changeTable({ tab: "compare", by: "players" })}>
          compare two players in pairs
        </button>
        .
      </p>
    </div>
  );
}

/** Wide enough for every interval, except that those of two or three episodes would flatten the rest. */
function scaleOf(totals: PlayerTotal[]): [number, number] {
  const ends = totals.flatMap(({ episodes, meanResult, resultInterval }) =>
    resultInterval && episodes > 3 ? [resultInterval.low, resultInterval.high] : meanResult,
  );
  const [low, high] = [Math.min(...ends), Math.max(...ends)];
  const margin = Math.max(1, (high - low) / 10);
  return [Math.max(0, Math.floor(low - margin)), Math.ceil(high + margin)];
}

function PlayerTable({ variant, totals }: { variant: string; totals: PlayerTotal[] }) {
  const { game, terms } = totals[0];
  const causes = useLoaded(useCallback(() => gameNamed(game).rules(), [game]))?.causes ?? [];
  const scale = scaleOf(totals);
  return (
    <section className="stack" aria-label={variant}>
      <h2>
        <Quoted text={variant} />
      </h2>
      <table className="data-table">
        <thead>
          <tr>
            <th>Player</th>
            <th className="number">{capitalised(terms.unit)}</th>
            <th className="scale" aria-hidden>
              <span>
                <span>{scale[0]}</span> <span>{scale[1]}</span>
              </span>
            </th>
            <th className="number">{capitalised(terms.win)}</th>
            <th className="time">Where its time went</th>
          </tr>
        </thead>
        <tbody>
          {totals.map((total) => (
            <PlayerRow key={total.player} {...{ total, variant, scale, causes }} />
          ))}
        </tbody>
      </table>
      <ul className="keys">
        {causes
          .filter(({ id }) => totals.some(({ ledger }) => ledger[id] > 0))
          .map((cause) => (
            <li key={cause.label}>
              <Swatch fill={fillOf(cause, causes)} /> {cause.label}
            </li>
          ))}
      </ul>
    </section>
  );
}

interface RowProps {
  total: PlayerTotal;
  variant: string;
  scale: [number, number];
  causes: Cause[];
}

function PlayerRow({ total, variant, scale, causes }: RowProps) {
  const { player, episodes, meanScore, meanResult, resultInterval, wins, fallbackShare } = total;
  const isChosen = useBatch((state) => state.player === player);
  const show = (tab: "episodes" | "habits") => filterTable({ player, variant, status: "counted", tab });
  return (
    <tr aria-current={isChosen || undefined}>
      <th scope="row">
        <button className="link clipped" title={terminalText(player)} onClick={() => show("episodes")}>
          <PlayerName name={player} />
        </button>
        {fallbackShare > 0 && <small className="warning">{percent(fallbackShare)} of turns fell back</small>}
      </th>
      <td className="number" title={`Mean score ${meanScore.toFixed(1)}`}>
        <b className="mean">{meanResult.toFixed(1)}</b>
        {resultInterval && <small className="muted">± {(resultInterval.high - meanResult).toFixed(1)}</small>}
      </td>
      <td className="scale" aria-hidden>
        <Estimate mean={meanResult} interval={resultInterval} scale={scale} />
      </td>
      <td className="number">
        <b>{percent(wins, episodes)}</b>
        <small className="muted">
          {numeral(wins)} of {numeral(episodes)}
        </small>
      </td>
      <td className="time">
        <TimeSpent total={total} causes={causes} />
        <button className="link" onClick={() => show("habits")}>
          Habits
        </button>
      </td>
    </tr>
  );
}

function TimeSpent({ total: { ledger, losses }, causes }: Pick<RowProps, "total" | "causes">) {
  const whole = sum(Object.values(ledger));
  const words = ({ label, value }: { label: string; value: number }) =>
    `${percent(value, whole)} ${label.toLowerCase()}`;
  const main = lossesOf(losses, ledger).at(0);
  return (
    <>
      <StackedBar parts={partsByCause(causes, ledger)} whole={whole} describe={words} />
      <span className="muted">{main ? words({ ...main, value: ledger[main.id] }) : "No time lost"} · </span>
    </>
  );
}
