import { countBy } from "es-toolkit";
import { memo, useState } from "react";
import type { Incident } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { Select } from "../../../ui/controls.tsx";
import { ButtonTo, Lines, Text } from "../Prose.tsx";
import { SEVERITY_COLOURS } from "../timeline/overview.ts";
import { IncidentLessons } from "./review.tsx";

const PAGE = 40;

export function IncidentList({ replay }: { replay: Replay }) {
  const { filterIncidents } = useController();
  const wantedKind = useSelect((state) => state.incidentKind);
  const [shown, setShown] = useState(PAGE);
  const counts = countBy(replay.incidents, (incident) => incident.kind);
  const kind = wantedKind !== null && Object.hasOwn(counts, wantedKind) ? wantedKind : null;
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
            onChange={filterIncidents}
          />
        )}
      </div>
      {listed.length === 0 && <p className="muted">None.</p>}
      <ol className="incidents">
        {listed.slice(0, shown).map(([index, incident]) => (
          <IncidentItem key={index} {...{ replay, incident, index }} />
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

type IncidentProps = { replay: Replay; incident: Incident; index: number };

/** Opens to its details when it is what the board is showing, however the user got there. */
export const IncidentItem = memo(function IncidentItem({ replay, incident, index }: IncidentProps) {
  const { startTick, endTick, focus, kind } = incident;
  const open = useSelect(
    ({ selection, panelTick }) =>
      selection === focus && panelTick >= startTick && panelTick <= (endTick ?? Infinity),
  );
  const { title, details } = replay.explainer.describeIncident(incident);
  const colour = `var(--${SEVERITY_COLOURS[replay.rules.incidentKinds[kind].severity]})`;
  return (
    <li style={{ borderColor: colour }} data-kind={kind}>
      <ButtonTo aria-expanded={open} to={{ ref: focus, tick: startTick }}>
        <span>
          <Text prose={title} inert />
        </span>
        <span className="muted ticks">
          {startTick}
          {endTick !== startTick && `–${endTick ?? "end"}`}
        </span>
      </ButtonTo>
      {open && (
        <div className="stack tight">
          <Lines lines={details} />
          <IncidentLessons replay={replay} incident={index} />
        </div>
      )}
    </li>
  );
});
