import { useCallback, useMemo } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useReplay } from "../../../app/state/hooks.ts";
import { getState, setState, useStore } from "../../../app/state/store.ts";
import { Select } from "../../../ui/controls.tsx";
import { TickChart, type Plot } from "./TickChart.tsx";
import { drawTimeSpace, traceAt } from "./time-space.ts";

/** The corridor that the user chose or, failing that, the one that suits the selection when it was made. */
function useCorridor(replay: Replay) {
  const corridors = useMemo(() => replay.explainer.corridors(), [replay]);
  const selection = useStore((state) => state.selection);
  const chosen = useStore((state) => corridors.find(({ id }) => id === state.corridor));
  const suited = useMemo(() => {
    const simulation = replay.cursor().seek(Math.min(getState().tick, replay.findings.through));
    const id = replay.explainer.corridorFor(simulation, selection);
    return corridors.find((corridor) => corridor.id === id) ?? corridors[0];
  }, [replay, corridors, selection]);
  return { corridors, chosen, suited };
}

export function CorridorPicker() {
  const { corridors, chosen, suited } = useCorridor(useReplay());
  return (
    <Select
      label="Route or street"
      value={chosen?.id ?? null}
      options={[
        [null, `Automatic: ${suited.label}`],
        ...corridors.map(({ id, label }): [string, string] => [id, label]),
      ]}
      onChange={(corridor) => setState({ corridor })}
    />
  );
}

export function TimeSpaceDiagram() {
  const replay = useReplay();
  const { chosen, suited } = useCorridor(replay);
  const { id, label } = chosen ?? suited;
  const selection = useStore((state) => state.selection);
  const diagram = useMemo(() => replay.explainer.timeSpace(id), [replay, id]);
  const draw = useCallback((plot: Plot) => drawTimeSpace(plot, diagram, selection), [diagram, selection]);
  return (
    // Selecting a trace must not swap the diagram for that unit's own.
    <div className="chart-area" onClickCapture={() => setState({ corridor: id })}>
      <TickChart
        label={`Time–space diagram: ${label}. Level lines are units standing still.`}
        draw={draw}
        probe={(point) => {
          const ref = traceAt(diagram, point);
          return { ref, text: ref ?? "" };
        }}
      />
    </div>
  );
}
