import { sum } from "es-toolkit";
import { Fragment, memo } from "react";
import type { PostMortem } from "../../../../engine/core/explainer.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { Margin } from "../../../../engine/core/review.ts";
import { numeral, plainText, signed } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { SeatMark } from "../../../ui/labels.tsx";

const PARTS = { plans: "Plans", depot: "Depot", luck: "Luck" } as const;
/** So that parts of a parcel or two look as small as they are. */
const LEAST_SCALE = 4;

/** One lead, split into its parts: the winner's over the user's seat, or else over the runner-up. */
export function Margins({ replay: { episode }, margins }: { replay: Replay; margins: Margin[] }) {
  const you = useSelect(yourSeat);
  const margin = margins.find(({ seats }) => seats[1] === you) ?? margins[0];
  const parts = Object.keys(PARTS) as (keyof typeof PARTS)[];
  const scale = Math.max(LEAST_SCALE, ...parts.map((part) => Math.abs(margin[part])));
  const [ahead, behind] = margin.seats;
  const side = (seat: number) => (
    <span className="row tight">
      <SeatMark seat={seat} /> {episode.seats[seat].alias}
    </span>
  );
  return (
    <section className="margins" title={plainText(margin.text)}>
      <h3 className="eyebrow">{margin.lead === 0 ? "A tie" : `Lead of ${numeral(margin.lead)}`}</h3>
      <div className="sides muted">
        {side(behind)}
        {side(ahead)}
      </div>
      {parts.map((part) => {
        const value = margin[part];
        const doubtful = part === "plans" && !margin.credited;
        return (
          <Fragment key={part}>
            <span>{PARTS[part]}</span>
            <span className="tug" aria-hidden>
              <i
                data-doubtful={doubtful || undefined}
                style={{
                  width: `${(50 * Math.abs(value)) / scale}%`,
                  [value < 0 ? "right" : "left"]: "50%",
                  color: `var(--seat${value < 0 ? behind : ahead})`,
                }}
              />
            </span>
            <b className={doubtful ? "muted" : undefined}>{signed(value, 1)}</b>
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

/** One bar a seat, for where its orders ended up. */
export const Fates = memo(function Fates({
  replay,
  fates,
}: {
  replay: Replay;
  fates: NonNullable<PostMortem["fates"]>;
}) {
  const you = useSelect(yourSeat);
  const total = sum(fates.map(({ bySeat }) => bySeat[0]));
  if (total === 0) return null;
  return (
    <section>
      <h3 className="eyebrow">Orders: {numeral(total)} each</h3>
      <div className="fate-bars">
        {replay.episode.seats.map(({ alias }, seat) => (
          <Fragment key={seat}>
            <span className="row tight">
              <SeatMark seat={seat} /> {seat === you ? <b>{alias}</b> : alias}
            </span>
            <span
              className="bar"
              role="img"
              aria-label={fates.map(({ label, bySeat }) => `${label}: ${numeral(bySeat[seat])}`).join(", ")}
            >
              {fates.map(({ id, label, bySeat }, index) => (
                <i
                  key={id}
                  title={`${label}: ${numeral(bySeat[seat])}`}
                  style={{ width: `${(100 * bySeat[seat]) / total}%`, background: FATE_FILLS[index] }}
                />
              ))}
            </span>
            <b>{numeral(fates[0].bySeat[seat])}</b>
          </Fragment>
        ))}
      </div>
      <ul className="keys" aria-label="Key to the orders">
        {fates.map(
          ({ id, label, bySeat }, index) =>
            sum(bySeat) > 0 && (
              <li key={id}>
                <i className="swatch" style={{ background: FATE_FILLS[index] }} /> {label}
              </li>
            ),
        )}
      </ul>
    </section>
  );
});
