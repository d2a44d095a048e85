import { uniq } from "es-toolkit";
import { useCallback, useEffect, useMemo } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { Key } from "../../../ui/charts.tsx";
import { Select } from "../../../ui/controls.tsx";
import { SeatMark } from "../../../ui/labels.tsx";
import { TickChart, type Plot } from "./TickChart.tsx";
import { BAND_STYLES, drawTimeSpace, stopMarks, traceAt } from "./time-space.ts";

const BAND_LABELS = { go: "Green", stop: "Red", single: "Single track" };

/** The corridor that the user chose or, failing that, the one that suits the selection when it was made. */
function useCorridor(replay: Replay) {
  const controller = useController();
  const corridors = useMemo(() => replay.explainer.corridors(), [replay]);
  const selection = useSelect((state) => state.selection);
  const chosen = useSelect((state) => corridors.find(({ id }) => id === state.corridor));
  const along = useSelect((state) => corridors.find(({ id }) => id === state.along));
  const suited = useMemo(() => {
    if (along) return along;
    const simulation = replay.cursor().seek(Math.min(controller.state.tick, replay.findings.through));
    const id = replay.explainer.corridorFor(simulation, selection);
    return corridors.find((corridor) => corridor.id === id) ?? corridors[0];
  }, [controller, replay, corridors, selection, along]);
  useEffect(() => void (along || controller.choose({ along: suited.id })), [controller, along, suited]);
  return { corridors, chosen, suited };
}

export function CorridorPicker() {
  const { choose } = useController();
  const { corridors, chosen, suited } = useCorridor(useReplay());
  return (
    <Select
      label="Route or street"
      value={chosen?.id ?? null}
      options={[
        [null, `Automatic: ${suited.label}`],
        ...corridors.map(({ id, label }): [string, string] => [id, label]),
      ]}
      onChange={(corridor) => choose({ corridor })}
    />
  );
}

export function TimeSpaceDiagram() {
  const replay = useReplay();
  const { choose } = useController();
  const { chosen, suited } = useCorridor(replay);
  const { id, label } = chosen ?? suited;
  const selection = useSelect((state) => state.selection);
  const diagram = useMemo(() => replay.explainer.timeSpace(id), [replay, id]);
  const draw = useCallback((plot: Plot) => drawTimeSpace(plot, diagram, selection), [diagram, selection]);
  return (
    // Selecting a trace must not swap the diagram for that unit's own.
    <div className="chart-area" onClick={() => choose({ along: suited.id })}>
      <ul className="keys diagram-bar" aria-label="Key to the diagram">
        <li>Slope: moving. Level: standing.</li>
        {replay.episode.seats.map(({ alias }, seat) => (
          <li key={seat}>
            <SeatMark seat={seat} /> {alias}
          </li>
        ))}
        {uniq(diagram.bands.map(({ tone }) => tone)).map((tone) => (
          <Key
            key={tone}
            shape={tone === "go" ? "line" : "bar"}
            colour={BAND_STYLES[tone][0]}
            label={BAND_LABELS[tone]}
          />
        ))}
      </ul>
      <TickChart
        label={`Time–space diagram: ${label}. Level lines are units standing still.`}
        draw={draw}
        marks={(height) => stopMarks(diagram, height)}
        probe={(point) => {
          const ref = traceAt(diagram, point);
          return { ref, text: ref ?? "" };
        }}
      />
    </div>
  );
}
