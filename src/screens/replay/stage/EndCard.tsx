import { OctagonX, RotateCcw, X } from "lucide-react";
import { useMemo } from "react";
import { keyIncident } from "../../../../engine/analysis/key-moment.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { SEATS } from "../../../../engine/core/episode.ts";
import { listText } from "../../../../engine/text/phrases.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import { useController } from "../../../app/hooks.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { LinkTo, Text } from "../Prose.tsx";

function whoWon({ result, rules, episode }: Replay): string {
  const winners = episode.seats.filter((_, seat) => result?.wins[seat]).map(({ alias }) => alias);
  if (rules.cooperative) return winners.length > 0 ? "The team made par" : "The team missed par";
  if (winners.length === 0) return "No outright winner";
  return `${listText(winners)} won`;
}

/** The result: above the board for one who played up to it, and in a line under it for one who went there. */
export function EndCard({ replay, large }: { replay: Replay; large: boolean }) {
  const { showPanel, playback, hideEndCard } = useController();
  const { result, diverged, rules, episode, origin } = replay;
  const { headline } = useMemo(() => replay.explainer.postMortem(), [replay]);
  if (!result) return null;
  const title = `${diverged ? "As recorded: " : origin.kind === "what-if" ? "What-if: " : ""}${whoWon(replay)}.`;
  const ending = <Quoted text={result.ending} />;
  if (!large) {
    return (
      <button className="chip" data-testid="ending" onClick={() => showPanel("summary")}>
        <span>
          <b>{title}</b> <span className="muted">{ending}</span>
        </span>
      </button>
    );
  }
  const top = Math.max(1, ...result.scores);
  return (
    <section className="card row wrap end-card" data-testid="ending" aria-label="Result">
      <div className="verdict">
        <h2 className={rules.cooperative ? (result.wins[0] ? "good" : "severe") : undefined}>{title}</h2>
        {rules.cooperative && (
          <b>
            <Text prose={headline} inert />
          </b>
        )}
        <KeyIncident replay={replay} />
        <p className="muted ending">{ending}</p>
      </div>
      {!rules.cooperative && (
        <ol className="podium">
          {SEATS.toSorted((a, b) => result.scores[b] - result.scores[a]).map((seat) => (
            <li key={seat}>
              <SeatMark seat={seat} /> {episode.seats[seat].alias}
              <i
                style={{ width: `${(100 * result.scores[seat]) / top}%`, background: `var(--seat${seat})` }}
              />
              <b>{numeral(result.scores[seat])}</b>
            </li>
          ))}
        </ol>
      )}
      <div className="row">
        <button
          className="button primary"
          onClick={() => {
            playback.seek(Infinity);
            showPanel("summary");
          }}
        >
          See why
        </button>
        <button className="button" onClick={playback.playFromStart}>
          <RotateCcw size={14} aria-hidden /> Watch again
        </button>
      </div>
      <IconButton icon={X} label="Hide the result" keys="Esc" onClick={hideEndCard} />
    </section>
  );
}

function KeyIncident({ replay }: { replay: Replay }) {
  const incident = useMemo(() => keyIncident(replay), [replay]);
  if (!incident) return null;
  const { startTick: tick, focus: ref } = incident;
  return (
    <p>
      <OctagonX size={13} className="severe" aria-hidden />{" "}
      <Text prose={replay.explainer.describeIncident(incident).title} inert />, from{" "}
      <LinkTo to={{ ref, tick }}>tick {numeral(tick)}</LinkTo>.
    </p>
  );
}
