import { scaleLinear } from "d3-scale";
import { compact } from "es-toolkit";
import { useCallback, useMemo } from "react";
import type { Series } from "../../../../engine/core/explainer.ts";
import { numeral, seatRef } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { unfocused } from "../../../app/replay/state.ts";
import { Key, LineSwatch } from "../../../ui/charts.tsx";
import { Select } from "../../../ui/controls.tsx";
import { drawSeries, figuresAt, peakOf, SEAT_DASHES } from "./curves.ts";
import { TickChart, type ChartPoint, type Plot } from "./TickChart.tsx";

const TOP_MARGIN_PIXELS = 8;

export function SeriesDiagram() {
  const replay = useReplay();
  const { episode, explainer } = replay;
  const other = useSelect(unfocused);
  const { choose } = useController();
  const wanted = useSelect((state) => state.series);
  const series = explainer.series().find(({ id }) => id === wanted) ?? explainer.series()[0];
  const { id, label, lines } = series;
  const compared = other?.explainer.series().find((twin) => twin.id === id);
  const peak = useMemo(() => peakOf(compact([series, compared])), [series, compared]);
  const draw = useCallback((plot: Plot) => drawChart(plot, series, compared, peak), [series, compared, peak]);
  const marks = (height: number) =>
    levelsOf(peak, height).map((level) => ({ top: scaleOf(peak, height)(level), text: numeral(level) }));
  const bySeat = lines.length > 1;

  const probe = ({ tick: hovered, depth, height }: ChartPoint) => {
    const tick = Math.max(0, Math.round(hovered));
    if (tick >= lines[0].length) return { ref: null, text: "" };
    const near = lines.findIndex((line) => Math.abs(scaleOf(peak, height)(line[tick]) - depth * height) < 5);
    return { ref: bySeat && near >= 0 ? seatRef(near) : null, text: figuresAt(series, episode, tick) };
  };

  return (
    <div className="chart-area">
      <div className="diagram-bar">
        <Select
          label="Series"
          value={id}
          options={explainer.series().map(({ id, label }) => [id, label])}
          onChange={(series) => choose({ series })}
        />
        <ul className="keys" aria-label="Key to the diagram">
          {bySeat &&
            episode.seats.map(({ alias }, seat) => (
              <li key={seat}>
                <LineSwatch colour={`seat${seat}`} width={2} dash={SEAT_DASHES[seat]} /> {alias}
              </li>
            ))}
          {compared && <Key shape="line" colour="muted" label="The other timeline" />}
        </ul>
      </div>
      <TickChart label={`${label} over time`} draw={draw} marks={marks} probe={probe} />
    </div>
  );
}

const scaleOf = (peak: number, height: number) => scaleLinear([0, peak], [height - 1, TOP_MARGIN_PIXELS - 1]);

const levelsOf = (peak: number, height: number) =>
  scaleLinear([0, peak], [0, 1])
    .ticks(height / 36)
    .filter((level) => level > 0 && Number.isInteger(level));

function drawChart(plot: Plot, series: Series, compared: Series | undefined, peak: number): void {
  const y = scaleOf(peak, plot.height);
  plot.context.fillStyle = plot.palette.line;
  for (const level of levelsOf(peak, plot.height))
    plot.context.fillRect(0, Math.round(y(level)), plot.width, 1);
  if (compared) drawSeries(plot, y, compared, true);
  drawSeries(plot, y, series, false);
}
