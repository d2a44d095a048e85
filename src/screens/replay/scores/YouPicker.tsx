import { compact } from "es-toolkit";
import { shownPlayer } from "../../../../engine/core/handovers.ts";
import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { seatParameterFor, yourSeat } from "../../../app/replay/state.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { Select } from "../../../ui/controls.tsx";

/** The player that every panel speaks for, among those of the replay in focus. */
export function YouPicker() {
  const { takeSeat, state } = useController();
  const { episode } = useReplay();
  const you = useSelect(yourSeat);
  const options = episode.seats
    .map(({ alias }, seat): [number, string] => [
      seat,
      compact([alias, terminalText(shownPlayer(episode, seat))]).join(" · "),
    ])
    .filter(([seat]) => seatParameterFor(state, seat) !== null);
  return (
    <label className="row you-picker">
      <span className="muted">You</span>
      <Select label="Your seat" value={you} options={[[null, "No seat"], ...options]} onChange={takeSeat} />
    </label>
  );
}
