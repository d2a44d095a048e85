import { sum } from "es-toolkit";
import { Fragment, memo } from "react";
import type { PostMortem } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { partText, type Margin } from "../../../../engine/core/review.ts";
import { capitalised } from "../../../../engine/text/phrases.ts";
import { numeral, plainText } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { StackedBar, Swatch } from "../../../ui/charts.tsx";
import { SeatLabel } from "../../../ui/labels.tsx";

/** So that small parts look as small as they are. */
const LEAST_SCALE = 4;

/** One lead, split into its parts. Each has its interval as a whisker, and is solid only if it is sure. */
export function Lead({ replay: { episode }, margin }: { replay: Replay; margin: Margin }) {
  const { parts, lead, seats } = margin;
  const scale = Math.max(LEAST_SCALE, ...parts.map(({ value, error }) => Math.abs(value) + error));
  const span = (from: number, to: number) => ({
    left: `${50 + (50 * Math.min(from, to)) / scale}%`,
    width: `${(50 * Math.abs(to - from)) / scale}%`,
  });
  const [ahead, behind] = seats;
  const side = (seat: number) => <SeatLabel seat={seat}>{episode.seats[seat].alias}</SeatLabel>;
  return (
    <section className="margins" title={plainText(margin.text)}>
      <h3 className="eyebrow">{lead === 0 ? "A tie" : `Lead of ${numeral(lead)}`}</h3>
      <div className="rivals muted">
        {side(behind)}
        {side(ahead)}
      </div>
      {parts.map((part) => {
        const { label, value, error, sure } = part;
        return (
          <Fragment key={label}>
            <span>{label}</span>
            <span className="tug" aria-hidden>
              <i
                data-doubtful={!sure || undefined}
                style={{ ...span(0, value), color: `var(--seat${value < 0 ? behind : ahead})` }}
              />
              {error > 0 && <u style={span(value - error, value + error)} />}
            </span>
            <b className={sure ? undefined : "muted"}>{partText(part)}</b>
          </Fragment>
        );
      })}
    </section>
  );
}

/** From done to lost. The last two are trouble, and are hatched apart. */
const FATE_FILLS = [
  "var(--good)",
  "var(--track)",
  "repeating-linear-gradient(90deg, var(--muted) 0 2px, var(--line) 2px 4px)",
  "repeating-linear-gradient(45deg, var(--amber) 0 4px, #0005 4px 5px) var(--amber)",
  "repeating-linear-gradient(-45deg, var(--severe) 0 2px, #0006 2px 4px) var(--severe)",
];

type FatesProps = { replay: Replay; fates: NonNullable<PostMortem["fates"]> };

/** One bar a seat, for where its work ended up. */
export const Fates = memo(function Fates({ replay, fates }: FatesProps) {
  const you = useSelect(yourSeat);
  const { scoreNoun } = replay.rules;
  const total = sum(fates.map(({ bySeat }) => bySeat[0]));
  if (total === 0) return null;
  return (
    <section>
      <h3 className="eyebrow">
        {capitalised(scoreNoun)}s: {numeral(total)} each
      </h3>
      <div className="fate-bars">
        {replay.episode.seats.map(({ alias }, seat) => (
          <Fragment key={seat}>
            <SeatLabel seat={seat}>{seat === you ? <b>{alias}</b> : alias}</SeatLabel>
            <StackedBar
              parts={fates.map(({ label, bySeat }, index) => ({
                label,
                value: bySeat[seat],
                fill: FATE_FILLS[index],
              }))}
              whole={total}
            />
            <b>{numeral(fates[0].bySeat[seat])}</b>
          </Fragment>
        ))}
      </div>
      <ul className="keys" aria-label={`Key to the ${scoreNoun}s`}>
        {fates.map(
          ({ id, label, bySeat }, index) =>
            sum(bySeat) > 0 && (
              <li key={id}>
                <Swatch fill={FATE_FILLS[index]} /> {label}
              </li>
            ),
        )}
      </ul>
    </section>
  );
});
