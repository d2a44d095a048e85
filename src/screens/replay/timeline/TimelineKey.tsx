import { capitalize, uniq } from "es-toolkit";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Review } from "../../../../engine/core/review.ts";
import { useSelect } from "../../../app/hooks.ts";
import { logOf } from "../../../app/replay/logs.ts";
import { sideName, unfocused, yourSeat } from "../../../app/replay/state.ts";
import { Key } from "../../../ui/charts.tsx";
import { SeatMark } from "../../../ui/labels.tsx";
import { hindsightOf } from "../use-review.ts";
import { graphsOf, INCIDENT_ROWS, SEVERITY_COLOURS } from "./overview.ts";
import { PolicySign } from "./PolicyMarks.tsx";

/** It names only what is drawn, unless that would tell a spectator what is to come. */
export function TimelineKey({ replay, review }: { replay: Replay; review: Review }) {
  const compared = useSelect(unfocused);
  const comparedName = useSelect((state) => sideName(state, state.focus === "base" ? "other" : "base"));
  const watching = useSelect((state) => state.watching);
  const yours = useSelect(yourSeat) !== null;
  const attempts = useSelect((state) => (state.watching ? null : logOf(state, replay)))?.attempts ?? [];
  const turns = hindsightOf(review);
  const [graph] = graphsOf(replay);
  const kinds = watching
    ? Object.values(replay.rules.incidentKinds)
    : uniq(replay.incidents.map(({ kind }) => replay.rules.incidentKinds[kind]));

  return (
    <ul className="keys" aria-label="Key to the timeline">
      {attempts.some(({ error }) => error) && (
        <li>
          <PolicySign failed /> Your policy failed
        </li>
      )}
      {attempts.some(({ rejected }) => rejected.length > 0) && (
        <li>
          <PolicySign failed={false} /> Order rejected
        </li>
      )}
      {turns.length > 0 && (
        <Key shape="line" colour="accent" label={yours ? "Hindsight, by your orders" : "Hindsight"} />
      )}
      {turns.some(({ best }) => best > graph.lines[0].at(-1)!) && (
        <Key shape="line" colour="severe" label="Drop" />
      )}
      {graph?.lines.length === 1 && <Key shape="line" colour="good" label={graph.label} />}
      {graph?.lines.length > 1 && (
        <li>
          <span className="row none">
            {graph.lines.map((_, seat) => (
              <SeatMark key={seat} seat={seat} />
            ))}
          </span>{" "}
          {graph.label}
        </li>
      )}
      {graph?.band && <Key shape="heat" colour="track" label={graph.band.label} />}
      {turns.some(({ best, ceiling }) => ceiling > best) && (
        <Key shape="dots" colour="accent" label="Ceiling" />
      )}
      {compared && <Key shape="line" colour="muted" label={comparedName} />}
      {INCIDENT_ROWS.map((severity) => {
        const names = kinds.flatMap((kind) => (kind.severity === severity ? kind.label : []));
        const label = capitalize(names.join(" or "));
        return label && <Key key={severity} shape="bar" colour={SEVERITY_COLOURS[severity]} label={label} />;
      })}
      {replay.stopsEarly && <Key shape="hatch" colour="severe" label="Past a failed check" />}
    </ul>
  );
}
