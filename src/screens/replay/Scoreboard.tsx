import { memo } from "react";
import type { Scoreboard as Scores } from "../../../engine/core/game.ts";
import { seatRef } from "../../../engine/text/prose.ts";
import { terminalText } from "../../../engine/text/terminal.ts";
import { useRun } from "../../app/state/hooks.ts";
import { lastTickOf, subjectAt, type Run } from "../../app/state/run.ts";
import { useStore } from "../../app/state/store.ts";
import { leadsTo, Quoted } from "../../ui/Prose.tsx";
import { SeatMark } from "../../ui/Seat.tsx";

export function Scoreboard() {
  const run = useRun();
  const tick = useStore((state) => state.panelTick);
  const ours = useStore((state) => state.ours);
  const scores = scoresAt(run, tick, ours);
  return (
    <section className="scoreboard" aria-label="Scores">
      {run.timeline.episode.seats.map(({ alias, name }, seat) => (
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

function scoresAt(run: Run, tick: number, ours: boolean): Scores | null {
  const recorded = !ours && run.replay?.status === "diverged" && tick >= lastTickOf(run) && run.replay.result;
  if (recorded)
    return { seats: recorded.scores.map((score) => ({ score, detail: "as recorded" })), shared: [] };
  const subject = subjectAt(run, tick, "panels", ours);
  if (subject.kind === "simulated") return run.timeline.rules.scoreboard(subject.simulation);
  return subject.kind === "recorded" ? subject.frame.scoreboard : null;
}

type SeatScoreProps = { seat: number; alias: string; name: string } & Partial<Scores["seats"][number]>;

const SeatScore = memo(function SeatScore({ seat, alias, name, score, detail }: SeatScoreProps) {
  const named = name !== "" && name !== alias;
  return (
    <button
      className="seat-score"
      title={named ? terminalText(name) : undefined}
      {...leadsTo({ ref: seatRef(seat) })}
    >
      <span className="who">
        <SeatMark seat={seat} />
        <b>{alias}</b>
      </span>
      <span className="score">{score ?? "–"}</span>
      <span className="player muted">{named && <Quoted text={name} />}</span>
      <span className="detail muted wide-only">{detail}</span>
    </button>
  );
});
