import { History as HistoryIcon, X } from "lucide-react";
import type { HistoryEntry, Why } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Prose, Ref } from "../../../../engine/text/prose.ts";
import { useController, useReplay, useSelect, useViewOf } from "../../../app/hooks.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { SeatMark } from "../../../ui/labels.tsx";
import { useFold } from "../folds.tsx";
import { ButtonTo, LinkTo, Paragraph, Sections, Text } from "../Prose.tsx";
import { Finder } from "./Finder.tsx";
import { IncidentItem, isAtHand } from "./IncidentList.tsx";
import { QueueStory } from "./QueueStory.tsx";

export function InspectPanel() {
  const replay = useReplay();
  const selection = useSelect((state) => state.selection);
  return (
    <div className="panel">
      <Finder replay={replay} />
      {selection ? (
        <Inspected replay={replay} selection={selection} />
      ) : (
        <p className="muted">
          Click a {replay.rules.unitNoun} or a place on the board to learn what it is doing, and why.
        </p>
      )}
    </div>
  );
}

function Inspected({ replay, selection }: { replay: Replay; selection: Ref }) {
  const { select, queueWalk } = useController();
  const held = useSelect((state) => queueWalk.heldIn(replay, state));
  const watching = useSelect((state) => state.watching);
  const view = useViewOf(replay);
  if (view.kind !== "simulated")
    return (
      <p className="muted">
        The file failed its check before this tick, so Signalbox cannot say what happened here.
      </p>
    );
  const { simulation } = view;
  const inspection = replay.explainer.inspect(simulation, selection);
  if (!inspection) return <p className="muted">This episode has nothing by that name.</p>;

  const { title, kind, seat, status, trouble, why, sections, history } = inspection;
  const queue = held ?? why?.queue;
  return (
    <>
      <section data-testid="inspection">
        <div className="row">
          {seat !== null && <SeatMark seat={seat} />}
          <h2 className="headline">{title}</h2>
          <span className="muted grow">{kind}</span>
          <IconButton icon={X} label="Clear the selection" keys="Esc" onClick={() => select(null)} />
        </div>
        <Paragraph className={trouble ? "status warning" : "status"} prose={status} />
      </section>
      {queue && <QueueStory replay={replay} queue={queue} />}
      {why && <WhyChain why={why} />}
      {/* An incident is told with its end. */}
      {!watching && <CurrentIncidents replay={replay} selection={selection} tick={simulation.tick} />}
      <Sections sections={sections.filter(({ looksAhead }) => !(watching && looksAhead))} />
      <History history={history} now={simulation.tick} />
    </>
  );
}

/** A longer chain shows its two ends, and folds what lies between. */
const LONGEST_UNFOLDED = 4;
const [FIRST_SHOWN, LAST_SHOWN] = [1, 2];

function WhyChain({ why: { steps, conclusion, detail, began, queue } }: { why: Why }) {
  const { queueWalk } = useController();
  const [unfolded, toggle] = useFold("chain");
  const watching = useSelect((state) => state.watching);
  const long = steps.length > LONGEST_UNFOLDED;
  const root = conclusion ?? (long ? steps.at(-1) : null);
  const folded = long && !unfolded ? steps.length - FIRST_SHOWN - LAST_SHOWN : 0;
  const item = (step: Prose, index: number) => (
    <li key={index}>
      <Text prose={step} />
    </li>
  );
  return (
    <section className="why" data-testid="why">
      <h3 className="eyebrow">Why</h3>
      {root && <Paragraph className="callout" prose={root} />}
      {detail && !watching && <Paragraph className={root ? "muted" : "callout"} prose={detail} />}
      <ol>
        {steps.slice(0, FIRST_SHOWN).map(item)}
        {long && (
          <li>
            <button className="link" aria-expanded={unfolded} onClick={toggle}>
              {unfolded ? "Fold the middle" : `${folded} more in between`}
            </button>
          </li>
        )}
        {steps.slice(FIRST_SHOWN + folded).map(item)}
      </ol>
      {began && (
        <ButtonTo className="button" to={began} {...(queue && { onClick: () => queueWalk.visit(queue, 0) })}>
          <HistoryIcon size={14} aria-hidden /> Go to where this began
          <span className="muted">tick {began.tick}</span>
        </ButtonTo>
      )}
    </section>
  );
}

/** The incidents that the selection is the focus of now, so that `[` and `]` explain where they land. */
function CurrentIncidents({ replay, selection, tick }: { replay: Replay; selection: Ref; tick: number }) {
  const current = [...replay.incidents.entries()].filter(
    ([, incident]) =>
      isAtHand(replay, incident, tick) &&
      (incident.focus === selection || (incident.startTick <= tick && incident.units.includes(selection))),
  );
  if (current.length === 0) return null;
  return (
    <section>
      <h3 className="eyebrow">
        {current.some(([, { startTick }]) => startTick <= tick) ? "The whole incident" : "Still to come"}
      </h3>
      <ol className="incidents">
        {current.map(([index, incident]) => (
          <IncidentItem key={index} {...{ replay, incident, index }} />
        ))}
      </ol>
    </section>
  );
}

/** A long history shows only this many entries on each side of the playhead. */
const HISTORY_REACH = 25;

/** What is yet to happen is dimmed, or for a spectator left out. */
function History({ history, now }: { history: HistoryEntry[]; now: number }) {
  const happened = history.findLastIndex(({ tick }) => tick <= now) + 1;
  const listed = useSelect((state) => state.watching) ? happened : history.length;
  if (listed === 0) return null;
  const first = Math.max(0, happened - HISTORY_REACH);
  const entries = history.slice(first, Math.min(listed, first + 2 * HISTORY_REACH));
  return (
    <section>
      <h3 className="eyebrow">
        History
        {entries.length < listed && ` · ${first + 1} to ${first + entries.length} of ${listed}`}
      </h3>
      <ol className="history">
        {entries.map((entry, index) => (
          <li key={first + index} className={entry.tick > now ? "future" : undefined}>
            <LinkTo to={{ tick: entry.tick }}>{entry.tick}</LinkTo>
            <span>
              <Text prose={entry.tick > now ? entry.text : entry.textAt(now)} />
            </span>
          </li>
        ))}
      </ol>
    </section>
  );
}
