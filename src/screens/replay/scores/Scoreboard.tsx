import { isEqual } from "es-toolkit";
import { Crown } from "lucide-react";
import { memo } from "react";
import { scoresAt } from "../../../../engine/analysis/scores.ts";
import type { Chip, Graph } from "../../../../engine/core/dashboard.ts";
import { shownPlayer } from "../../../../engine/core/handovers.ts";
import type { Scoreboard as Scores } from "../../../../engine/core/game.ts";
import { numeral, seatRef } from "../../../../engine/text/prose.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { useController, useReady, useReplay, useSelect, useViewOf } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { Quoted, SeatMark } from "../../../ui/labels.tsx";
import { ButtonTo } from "../Prose.tsx";
import { LookIcon } from "./looks.tsx";
import "./scores.css";
import "./scores-small.css";

/** Of a plan. More go on a second row. */
const CHIPS_IN_A_ROW = 5;

export function Scoreboard() {
  const replay = useReplay();
  const you = useSelect(yourSeat);
  const tick = useSelect((state) => Math.min(state.panelTick, replay.ticks));
  const ours = useSelect((state) => state.ours);
  const scores = scoresAt(replay, tick, useViewOf(replay, ours), ours);
  const seatsOnly = scores !== null && !scores.shared;
  const ready = useReady() && replay.trusts(tick);
  // Scores that need a label have it in the place of the chips.
  const chips = ready && !scores?.label ? replay.explainer.dashboard.chips(tick) : [];
  const points = scores?.seats.map(({ score }) => score) ?? [];
  const top = Math.max(...points);
  const { cooperative } = replay.rules;
  return (
    <section
      className="scoreboard"
      aria-label="Scores"
      data-label={scores?.label}
      data-cooperative={(cooperative && !seatsOnly) || undefined}
    >
      {!seatsOnly && (
        <SharedFigure {...scores?.shared} band={ready ? replay.explainer.dashboard.graph().band : null} />
      )}
      {replay.episode.seats.map(({ alias }, seat) => (
        <Plate
          key={seat}
          {...{ seat, alias }}
          name={shownPlayer(replay.episode, seat)}
          {...scores?.seats[seat]}
          chips={chips[seat]}
          yours={seat === you}
          noun={cooperative ? null : `${replay.rules.scoreNoun}s`}
          leads={!cooperative && points[seat] === top && points.lastIndexOf(top) === points.indexOf(top)}
        />
      ))}
    </section>
  );
}

type FigureProps = Partial<Scores["shared"]> & Pick<Graph, "band">;

const SharedFigure = memo(function SharedFigure({ label, value, most, par, band }: FigureProps) {
  if (value === undefined || most === undefined) return <p className="shared-figure muted">–</p>;
  const share = (amount: number) => `${(100 * Math.min(amount, most)) / most}%`;
  return (
    <p
      className="shared-figure"
      data-testid="shared-figure"
      data-trouble={band && value >= band.warning ? (value >= band.severe ? "severe" : "warning") : undefined}
      data-made={par !== undefined && value >= par ? "" : undefined}
    >
      <b>{numeral(value)}</b>{" "}
      <span>
        {label}
        {par !== undefined && <span className="muted"> · par {numeral(par)}</span>}
      </span>
      <span className="meter" aria-hidden>
        <i style={{ width: share(value) }} />
        {par !== undefined && <u style={{ left: share(par) }} />}
      </span>
    </p>
  );
});

type PlateProps = Partial<Scores["seats"][number]> & {
  seat: number;
  alias: string;
  name: string;
  chips: Chip[] | undefined;
  yours: boolean;
  leads: boolean;
  /** What the score counts, if it is a count. */
  noun: string | null;
};

const Plate = memo(function Plate({
  seat,
  alias,
  name,
  score,
  detail,
  chips,
  yours,
  leads,
  noun,
}: PlateProps) {
  const named = name !== "";
  return (
    <div className="seat-score" data-yours={yours || undefined}>
      <ButtonTo
        className="who"
        title={[named && terminalText(name), detail].filter(Boolean).join(": ")}
        to={{ ref: seatRef(seat) }}
      >
        <SeatMark seat={seat} />
        <b>{alias}</b>
        {yours && <span className="you-tag">You</span>}
        <span className="player clipped muted">{named && <Quoted text={name} />}</span>
        <span className="points">
          {leads && <Crown size={13} role="img" aria-label="Leading" />}
          <span className="score">{score === undefined ? "–" : numeral(score)}</span>
          {noun && <small className="muted">{noun}</small>}
        </span>
      </ButtonTo>
      <div className="chips" data-many={(chips && chips.length > CHIPS_IN_A_ROW) || undefined}>
        {chips?.map((chip, index) => <StateChip key={index} chip={chip} alias={alias} />) ?? (
          <span className="muted">{detail}</span>
        )}
      </div>
    </div>
  );
}, isEqual);

/** A chip that stands for its seat is a part of that seat's plan, which the Turn panel tells in full. */
function StateChip({ chip, alias }: { chip: Chip; alias: string }) {
  const { ref: subject, look, value, label, title } = chip;
  const { select, showPanel } = useController();
  const ofSeat = subject.startsWith("seat:");
  const selected = useSelect((state) => !ofSeat && state.selection === subject);
  const showPlan = () => {
    select(subject);
    showPanel("turn");
  };
  return (
    <ButtonTo
      className="state-chip"
      to={{ ref: subject }}
      title={title}
      aria-label={ofSeat ? `${alias}: ${title}` : title}
      aria-current={selected || undefined}
      data-look={look}
      {...(ofSeat && { onClick: showPlan, tabIndex: -1 })}
    >
      {!ofSeat && <LookIcon look={look} />}
      {label && <small className="long">{label[0]}</small>}
      {label && <small className="short">{label[1]}</small>}
      <span>{value}</span>
    </ButtonTo>
  );
}
