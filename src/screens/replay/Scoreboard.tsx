import { memo } from "react";
import type { Scoreboard as Scores } from "../../../engine/core/game.ts";
import type { Replay } from "../../../engine/core/replay.ts";
import { seatRef } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { useReplay, useSelect, useViewOf } from "../../app/hooks.ts";
import { Quoted, SeatMark } from "../../ui/labels.tsx";
import { ButtonTo } from "./Prose.tsx";

export function Scoreboard() {
  const replay = useReplay();
  const scores = useScores(replay);
  return (
    <section className="scoreboard" aria-label="Scores">
      {replay.episode.seats.map(({ alias, name }, seat) => (
        <SeatScore key={seat} {...{ seat, alias, name }} {...scores?.seats[seat]} />
      ))}
      <dl className="shared-scores wide-only">
        {scores?.shared.map(({ label, value }) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd>{value}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function useScores(replay: Replay): Scores | null {
  const ours = useSelect((state) => state.ours);
  const ended = useSelect((state) => state.panelTick >= replay.ticks);
  const view = useViewOf(replay, ours);
  const recorded = !ours && ended && replay.diverged && replay.result;
  if (recorded)
    return { seats: recorded.scores.map((score) => ({ score, detail: "as recorded" })), shared: [] };
  if (view.kind === "simulated") return replay.rules.scoreboard(view.simulation);
  return view.kind === "recorded" ? view.frame.scoreboard : null;
}

type SeatScoreProps = { seat: number; alias: string; name: string } & Partial<Scores["seats"][number]>;

const SeatScore = memo(function SeatScore({ seat, alias, name, score, detail }: SeatScoreProps) {
  const named = name !== "" && name !== alias;
  return (
    <ButtonTo
      className="seat-score"
      title={named ? terminalText(name) : undefined}
      to={{ ref: seatRef(seat) }}
    >
      <span className="who">
        <SeatMark seat={seat} />
        <b>{alias}</b>
      </span>
      <span className="score">{score ?? "–"}</span>
      <span className="player muted">{named && <Quoted text={name} />}</span>
      <span className="detail muted wide-only">{detail}</span>
    </ButtonTo>
  );
});
