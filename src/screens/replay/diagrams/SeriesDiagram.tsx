import { scaleLinear } from "d3-scale";
import { useCallback, useMemo } from "react";
import { SEATS } from "../../../../engine/core/episode.ts";
import { numeral, seatRef } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { unfocused } from "../../../app/replay/state.ts";
import { Select } from "../../../ui/controls.tsx";
import { curvesOf, drawCurves, peakOf, SEAT_DASHES, type Curve } from "./curves.ts";
import { TickChart, type ChartPoint, type Plot } from "./TickChart.tsx";

const TOP_MARGIN_PIXELS = 8;

export function SeriesDiagram() {
  const replay = useReplay();
  const { findings, episode } = replay;
  const cursor = useMemo(() => replay.cursor(), [replay]);
  const compared = useSelect((state) => unfocused(state)?.findings);
  const { chooseSeries } = useController();
  const wanted = useSelect((state) => state.series);
  const { id, label, lines } = findings.series.find((series) => series.id === wanted) ?? findings.series[0];
  const curves = useMemo(() => curvesOf(id, findings, compared), [id, findings, compared]);
  const peak = useMemo(() => peakOf(curves), [curves]);
  const draw = useCallback((plot: Plot) => drawSeries(plot, curves, peak), [curves, peak]);
  const marks = (height: number) =>
    levelsOf(peak, height).map((level) => ({ top: heightOf(level, peak, height), text: numeral(level) }));
  const bySeat = lines.length > 1;

  const probe = ({ tick: hovered, depth, height }: ChartPoint) => {
    const tick = Math.max(0, Math.round(hovered));
    if (tick > findings.through) return { ref: null, text: "" };
    const values = replay.explainer.gauge(cursor.seek(tick), id);
    if (!bySeat) return { ref: null, text: values.join() };
    const near = values.findIndex((value) => Math.abs(heightOf(value, peak, height) - depth * height) < 5);
    const text = values.map((value, seat) => `${episode.seats[seat].alias} ${numeral(value)}`).join(" · ");
    return { ref: near < 0 ? null : seatRef(near), text };
  };

  return (
    <div className="chart-area">
      <div className="diagram-bar">
        <Select
          label="Series"
          value={id}
          options={findings.series.map((series) => [series.id, series.label])}
          onChange={chooseSeries}
        />
        {bySeat &&
          SEATS.map((seat) => (
            <span key={seat} className="key">
              <svg width="22" height="8" aria-hidden>
                <path
                  d="M0 4h22"
                  stroke={`var(--seat${seat})`}
                  strokeWidth="2"
                  strokeDasharray={SEAT_DASHES[seat].join()}
                />
              </svg>
              {episode.seats[seat].alias}
            </span>
          ))}
        {compared && <span className="key">Grey lines: the other timeline</span>}
      </div>
      <TickChart label={`${label} over time`} draw={draw} marks={marks} probe={probe} />
    </div>
  );
}

const heightOf = (value: number, peak: number, height: number) =>
  height - 1 - (value / peak) * (height - TOP_MARGIN_PIXELS);

const levelsOf = (peak: number, height: number) =>
  scaleLinear([0, peak], [0, 1])
    .ticks(height / 36)
    .filter((level) => level > 0 && Number.isInteger(level));

function drawSeries(plot: Plot, curves: Curve[], peak: number): void {
  const y = (value: number) => heightOf(value, peak, plot.height);
  plot.context.fillStyle = plot.palette.line;
  for (const level of levelsOf(peak, plot.height))
    plot.context.fillRect(0, Math.round(y(level)), plot.width, 1);
  drawCurves(plot, curves, plot.x, y);
}
