import type { ScaleLinear } from "d3-scale";
import type { Graph } from "../../../../engine/core/broadcast.ts";
import { turnStart } from "../../../../engine/core/episode.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral, signed } from "../../../../engine/text/prose.ts";
import { useSelect } from "../../../app/hooks.ts";
import { Axis, type AxisMark } from "../../../ui/Axis.tsx";

type Scale = ScaleLinear<number, number>;

interface BearingsProps {
  replay: Replay;
  turns: TurnOutlook[];
  x: Scale;
  y: Scale;
  roomy: boolean;
}

/** What the timeline's lines are read against: the level, the scale, and the moment that decided the episode. */
export function Bearings({ replay, turns, x, y, roomy }: BearingsProps) {
  const watching = useSelect((state) => state.watching);
  const graph = replay.explainer.broadcast.graph();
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
  const decision = !watching && roomy && decisionOf(replay, graph, turns);
  const share = decision ? x(decision.tick) / x.range()[1] : -1;
  return (
    <>
      <Axis marks={marks} />
      <div className="level" style={{ top: Math.round(y(value)) }} />
      {decision && share >= 0 && share <= 1 && (
        <p className="decision" style={{ left: `${100 * share}%` }} data-late={share > 0.5 || undefined}>
          <span>{decision.text}</span>
        </p>
      )}
    </>
  );
}

function decisionOf({ rules, episode }: Replay, { lines, lead }: Graph, turns: TurnOutlook[]) {
  if (lead)
    return {
      tick: lead.since,
      text: `${episode.seats[lead.seat].alias} leads from tick ${numeral(lead.since)}`,
    };
  const result = lines[0].at(-1)!;
  // The ceiling proves it, which a search that found nothing would not.
  const decided = turns.find(({ ceiling }) => ceiling === result);
  if (!decided || turns[0].best === result) return null;
  return { tick: turnStart(rules, episode, decided.turn), text: `Decided by turn ${decided.turn}` };
}
