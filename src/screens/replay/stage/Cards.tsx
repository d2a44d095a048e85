import { RotateCcw, X } from "lucide-react";
import { useMemo } from "react";
import type { Replay } from "../../../../engine/core/replay.ts";
import { SEATS } from "../../../../engine/core/episode.ts";
import { listOf, numeral, plainText } from "../../../../engine/text/prose.ts";
import { useController, useSelect } from "../../../app/hooks.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { useShortScreen } from "../../../ui/theme/preferences.ts";
import { Text } from "../Prose.tsx";

/** At 1×, long enough to read two sentences. */
const GOAL_SECONDS = 7;

/** For a spectator with no panel in view. It has a row of its own where there is height, and else covers the board for a while. */
export function GoalCard({ replay }: { replay: Replay }) {
  const early = useSelect((state) => state.panelTick < GOAL_SECONDS * replay.rules.ticksPerSecond);
  const short = useShortScreen();
  return (
    (early || !short) && (
      <p className="goal-card">
        <b>{replay.rules.title}.</b> {replay.explainer.dashboard.goal}
      </p>
    )
  );
}

function whoWon({ result, rules, episode }: Replay): string {
  const winners = episode.seats.filter((_, seat) => result?.wins[seat]).map(({ alias }) => alias);
  if (rules.cooperative) return winners.length > 0 ? "The team made par" : "The team missed par";
  if (winners.length === 0) return "No outright winner";
  return `${plainText(listOf(winners))} won`;
}

/** The result: over the board for one who played up to it, and in a line under it for one who went there. */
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
    <section className="end-card" data-testid="ending" aria-label="Result">
      <div className="row spread">
        <h2 className={rules.cooperative ? (result.wins[0] ? "good" : "severe") : undefined}>{title}</h2>
        <IconButton icon={X} label="Hide the result" onClick={hideEndCard} />
      </div>
      {rules.cooperative && (
        <b>
          <Text prose={headline} inert />
        </b>
      )}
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
      <p className="muted">{ending}</p>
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
    </section>
  );
}
