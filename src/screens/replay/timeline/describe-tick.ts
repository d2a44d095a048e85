import type { Replay } from "../../../../engine/core/replay.ts";
import type { TurnOutlook } from "../../../../engine/core/review.ts";
import { numeral, plainText, signed } from "../../../../engine/text/prose.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";

/** The timeline's tooltip. It names an event within `reach` ticks, and gives a spectator nothing away. */
export function describeTick(
  replay: Replay,
  turns: TurnOutlook[],
  tick: number,
  reach: number,
  watching: boolean,
): string {
  const turn = replay.turnAt(tick);
  const place = `Tick ${numeral(tick)} · turn ${turn}`;
  if (watching || !replay.scanned || tick > replay.findings.through || !replay.trusts(tick)) return place;

  const { dashboard } = replay.explainer;
  const { lines, band, label } = dashboard.graph();
  const outlook = turns.find((other) => other.turn === turn);
  const standing =
    lines.length === 1
      ? `${lines[0][tick]} ${label.toLowerCase()}`
      : lines.map((line, seat) => `${replay.episode.seats[seat].alias} ${signed(line[tick], 1)}`).join(", ");
  const event = dashboard.feed().find((item) => item.tone !== "radio" && Math.abs(item.tick - tick) <= reach);
  return [
    place,
    standing,
    band && `${band.label.toLowerCase()} ${band.values[tick]}`,
    outlook && `${outlook.best} reachable from this turn's start`,
    event && terminalText(plainText(event.text)),
  ]
    .filter(Boolean)
    .join(" · ");
}
