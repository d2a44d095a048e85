import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral, signed } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { Axis, type AxisMark } from "../../../ui/charts.tsx";
import type { Scale } from "../../../ui/Canvas.tsx";
import type { Flag } from "./overview.ts";

interface TimelineScaleProps {
  replay: Replay;
  turns: TurnOutlook[];
  flag: Flag | null;
  y: Scale;
  roomy: boolean;
}

/** What the timeline's lines are read against: the level, the scale, and the moment that decided the episode. */
export function TimelineScale({ replay, turns, flag, y, roomy }: TimelineScaleProps) {
  const watching = useSelect((state) => state.watching);
  const graph = replay.explainer.dashboard.graph();
  const { label, value } = graph.level;
  const rivals = graph.lines.length > 1;
  const marks: AxisMark[] = [
    ...(roomy ? [{ top: 7, text: "Turn" }] : []),
    { top: y(value), text: value === 0 ? label : `${label} ${numeral(value)}` },
    ...turns.slice(0, 1).map(({ best }) => ({ top: y(best), text: numeral(best), className: "accent" })),
    // The scale of a lead would tell a spectator how large it gets.
    ...(rivals && watching ? [] : y.domain()).map((end) => ({
      top: y(end),
      text: rivals ? signed(Math.round(end)) : numeral(end),
    })),
  ];
  return (
    <>
      <Axis marks={marks} />
      <div className="level" style={{ top: Math.round(y(value)) }} />
      {flag && (
        <p className="decision" style={{ left: flag.left }} data-late={flag.fliesLeft || undefined}>
          <span>{flag.text}</span>
        </p>
      )}
    </>
  );
}
