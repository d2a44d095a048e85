import { countBy } from "es-toolkit";
import { memo, useState } from "react";
import type { Incident } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Insight } from "../../../../engine/core/experiments.ts";
import { useStore } from "../../../app/state/store.ts";
import { severityColour } from "../timeline/overview.ts";
import { Select } from "../../../ui/controls.tsx";
import { leadsTo, Lines, Text } from "../../../ui/Prose.tsx";
import { InsightLines } from "./insights.tsx";

const PAGE = 40;

export function IncidentList({ replay, insights }: { replay: Replay; insights: Insight[] }) {
  const [wantedKind, setKind] = useState<string | null>(null);
  const [shown, setShown] = useState(PAGE);
  const counts = countBy(replay.incidents, (incident) => incident.kind);
  const kind = wantedKind !== null && wantedKind in counts ? wantedKind : null;
  const listed = [...replay.incidents.entries()].filter(
    ([, incident]) => kind === null || incident.kind === kind,
  );
  const kinds = Object.entries(counts).map(([id, count]): [string, string] => [
    id,
    `${replay.rules.incidentKinds[id].label} (${count})`,
  ]);

  return (
    <section>
      <div className="row spread">
        <h2 className="eyebrow">Incidents</h2>
        {kinds.length > 1 && (
          <Select
            label="Kind of incident"
            value={kind}
            options={[[null, `All (${replay.incidents.length})`], ...kinds]}
            onChange={setKind}
          />
        )}
      </div>
      {listed.length === 0 && <p className="muted">None.</p>}
      <ol className="incidents">
        {listed.slice(0, shown).map(([index, incident]) => (
          <IncidentItem key={index} {...{ replay, incident, index, insights }} />
        ))}
      </ol>
      {listed.length > shown && (
        <button className="button" onClick={() => setShown(shown * 3)}>
          Show more ({listed.length - shown} left)
        </button>
      )}
    </section>
  );
}

interface IncidentProps {
  replay: Replay;
  incident: Incident;
  index: number;
  insights: Insight[];
}

/** Opens to its details when it is what the board is showing, however the user got there. */
export const IncidentItem = memo(function IncidentItem({ replay, incident, index, insights }: IncidentProps) {
  const { startTick, endTick, focus, kind } = incident;
  const open = useStore(
    ({ selection, panelTick }) =>
      selection === focus && panelTick >= startTick && panelTick <= (endTick ?? Infinity),
  );
  const { title, details } = replay.explainer.describeIncident(incident);
  const colour = `var(--${severityColour(replay.rules.incidentKinds[kind].severity)})`;
  return (
    <li style={{ borderColor: colour }} data-kind={kind}>
      <button aria-expanded={open} {...leadsTo({ ref: focus, tick: startTick })}>
        <span>
          <Text prose={title} inert />
        </span>
        <span className="muted ticks">
          {startTick}
          {endTick !== startTick && `–${endTick ?? "end"}`}
        </span>
      </button>
      {open && (
        <div className="stack tight">
          <Lines lines={details} />
          <InsightLines insights={insights} incident={index} />
        </div>
      )}
    </li>
  );
});
