import { useCallback } from "react";
import {
  differenceText,
  fallbackText,
  fallOf,
  figureRows,
  methodText,
  verdictText,
} from "../../../engine/report/paired/text.ts";
import { leaningOf, type BatchComparison, type Regression } from "../../../engine/report/paired/figures.ts";
import { partingText } from "../../../engine/analysis/compare.ts";
import { capitalised, percent, sentences } from "../../../engine/text/phrases.ts";
import { counted, numeral } from "../../../engine/text/prose.ts";
import { openAtWorst, openSideBySide } from "../../app/batch/open-episode.ts";
import { variantOf } from "../../app/batch/rows.ts";
import { partingOfFiles } from "../../app/batch/sides.ts";
import { shortName } from "../../app/batch/table.ts";
import { Clipped, Quoted } from "../../ui/labels.tsx";
import { useLoaded } from "../../ui/on-demand.tsx";
import { Paragraph, Text } from "../replay/Prose.tsx";
import { Bar, IntervalPicture, SeedBars } from "./pictures.tsx";

/** Whose seat to take in an old episode, and in a new one. */
type Players = (string | undefined)[];

/** One variant's comparison: the answer, how sure it is, and the seeds that speak against it. */
export function Verdict({ comparison, players }: { comparison: BatchComparison; players: Players }) {
  const { method, difference, resultDifference, terms, regressions } = comparison;
  const [how, ...notes] = methodText(comparison);
  const lostTurns = fallbackText(comparison);
  // The verdict is about the score. The result reads better, where it tells the same story.
  const inResult =
    leaningOf(resultDifference) === leaningOf(difference) && resultDifference.mean * difference.mean > 0;
  const shown = inResult ? resultDifference : difference;
  const [before, after] = [comparison.old, comparison.new].map((side) =>
    (inResult ? side.result : side.score).toFixed(1),
  );
  const figure = `${differenceText(shown)} ${inResult ? terms.unit : "in score"}`;
  return (
    <section className="stack answer" aria-label={variantOf(comparison)}>
      <header>
        <p className="eyebrow">
          <Quoted text={variantOf(comparison)} />
        </p>
        <h2>
          <Text prose={verdictText(comparison)} inert />
        </h2>
      </header>
      {method === "welch" && <Paragraph className="callout warning-callout" prose={how} inert />}
      {lostTurns && <p className="callout warning-callout">{lostTurns}</p>}
      <div className="verdict-pictures">
        <figure>
          <IntervalPicture difference={shown} label={figure} />
          <figcaption>
            <b>{figure}</b>
            <span className="muted">
              From a mean of {before} to {after}
              {shown.low !== null && ", with the 95% interval"}
            </span>
          </figcaption>
        </figure>
        {method === "paired" && <Seeds comparison={comparison} />}
        <WinShares comparison={comparison} />
      </div>
      {regressions.length > 0 && (
        <section className="stack tight">
          <h3 className="eyebrow">Worst regressions</h3>
          <ol className="examples" aria-label="Worst regressions">
            {regressions.map((regression) => (
              <RegressionRow
                key={regression.new}
                regression={regression}
                unit={terms.unit}
                players={players}
              />
            ))}
          </ol>
        </section>
      )}
      <Paragraph className="muted" prose={sentences(...notes)} inert />
      <details>
        <summary>All the figures</summary>
        <Figures comparison={comparison} />
      </details>
    </section>
  );
}

function Seeds({ comparison: { differences, pairs, better, worse, same } }: { comparison: BatchComparison }) {
  return (
    <figure>
      <SeedBars differences={differences} label="Each seed's change in score, from the worst to the best" />
      <figcaption>
        <b className={worse > 0 ? "severe" : undefined}>{numeral(worse)} worse</b> ·{" "}
        <b>{numeral(same)} the same</b> ·{" "}
        <b className={better > 0 ? "good" : undefined}>{numeral(better)} better</b>
        <span className="muted">{counted(pairs, "seed")}, a bar each</span>
      </figcaption>
    </figure>
  );
}

function WinShares({ comparison }: { comparison: BatchComparison }) {
  return (
    <figure>
      <dl className="win-shares">
        {(["old", "new"] as const).map((side) => (
          <div key={side}>
            <dt className="muted">{capitalised(side)}</dt>
            <dd>
              <Bar share={comparison[side].winShare} />
              <b>{percent(comparison[side].winShare)}</b>
            </dd>
          </div>
        ))}
      </dl>
      <figcaption>
        <b>{capitalised(comparison.terms.win)}</b>
        <span className="muted">The share of episodes</span>
      </figcaption>
    </figure>
  );
}

function RegressionRow(props: { regression: Regression; unit: string; players: Players }) {
  const { regression, unit, players } = props;
  const { seed, old, new: next } = regression;
  const fall = fallOf(regression, unit);
  const isOneEpisode = old === next;
  // If a file has gone, opening it will say so.
  const findParting = useCallback(
    async () => (isOneEpisode ? null : partingOfFiles(old, next).catch(() => null)),
    [isOneEpisode, old, next],
  );
  const parting = useLoaded(findParting) ?? null;
  const open = () => (isOneEpisode ? openAtWorst(next, players[1]) : openSideBySide(old, next, players[0]));
  return (
    <li>
      <b className="severe gain">{fall.change}</b>
      <p>
        Seed {seed}: {fall.text}
        {parting && partingText(parting)}
        <Clipped text={shortName(next)} className="muted" />
      </p>
      <button className="button" onClick={open}>
        {isOneEpisode ? "Open" : "Side by side"}
      </button>
    </li>
  );
}

function Figures({ comparison }: { comparison: BatchComparison }) {
  return (
    <table className="data-table">
      <thead>
        <tr>
          <th>Mean</th>
          {["Old", "New", "Difference"].map((title) => (
            <th key={title} className="number">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {figureRows(comparison).map(([label, ...cells]) => (
          <tr key={label}>
            <th scope="row">{label}</th>
            {cells.map((cell, index) => (
              <td key={index} className="number">
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
