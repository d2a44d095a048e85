import { countBy } from "es-toolkit";
import { memo, useState } from "react";
import type { Incident } from "../../../../engine/core/findings.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { sentences } from "../../../../engine/text/phrases.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { Select } from "../../../ui/controls.tsx";
import { ButtonTo, Lines, Text } from "../Prose.tsx";
import { SEVERITY_COLOURS } from "../timeline/overview.ts";
import { TryButton } from "../TryButton.tsx";
import { useReviewOf } from "../use-review.ts";

const PAGE = 40;
export const LEAD_UP_TURNS = 4;

export function IncidentList({ replay }: { replay: Replay }) {
  const { choose } = useController();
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
      {kinds.length > 1 && (
        <Select
          label="Kind of incident"
          value={kind}
          options={[[null, `All (${replay.incidents.length})`], ...kinds]}
          onChange={(incidentKind) => choose({ incidentKind })}
        />
      )}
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

/** Trouble is understood by stepping back to see it come, so a severe incident is at hand for some turns before it starts. */
export function isAtHand(
  { rules, episode }: Replay,
  { kind, startTick, endTick }: Incident,
  tick: number,
): boolean {
  const leadUp = rules.incidentKinds[kind].severity === "severe" ? LEAD_UP_TURNS * episode.turnTicks : 0;
  return tick >= startTick - leadUp && tick <= (endTick ?? Infinity);
}

type IncidentProps = { replay: Replay; incident: Incident; index: number };

/** Opens to its details when it is what the board is showing, however the user got there. */
export const IncidentItem = memo(function IncidentItem({ replay, incident, index }: IncidentProps) {
  const { startTick, endTick, focus, kind } = incident;
  const open = useSelect(
    ({ selection, panelTick }) => selection === focus && isAtHand(replay, incident, panelTick),
  );
  const { title, details } = replay.explainer.describeIncident(incident);
  const colour = `var(--${SEVERITY_COLOURS[replay.rules.incidentKinds[kind].severity]})`;
  return (
    <li style={{ borderColor: colour }} data-kind={kind}>
      <ButtonTo className="item" aria-expanded={open} to={{ ref: focus, tick: startTick }}>
        <span>
          <Text prose={title} inert />
        </span>
        <span className="muted ticks">
          {numeral(startTick)}
          {endTick !== startTick && `–${endTick === null ? "end" : numeral(endTick)}`}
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

function IncidentLessons({ replay, incident }: { replay: Replay; incident: number }) {
  const lessons = useReviewOf(replay).lessons.filter((lesson) => lesson.incident === incident);
  return lessons.map(({ text, edits, steps }, index) => (
    <p key={index} className="insight">
      <Text prose={sentences(...steps.map(({ advice }) => [...advice, "."]), text)} />{" "}
      <TryButton edits={edits}>Try this fix</TryButton>
    </p>
  ));
}
