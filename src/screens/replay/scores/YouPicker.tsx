import { useController, useReplay, useSelect } from "../../../app/hooks.ts";
import { seatParameterFor, yourSeat } from "../../../app/replay/state.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { Select } from "../../../ui/controls.tsx";

/** The player that every panel speaks for, among those of the replay in focus. */
export function YouPicker() {
  const { takeSeat, state } = useController();
  const { seats } = useReplay().episode;
  const you = useSelect(yourSeat);
  const options = seats
    .map(({ alias, name }, seat): [number, string] => [
      seat,
      name === "" || name === alias ? alias : `${alias} · ${terminalText(name)}`,
    ])
    .filter(([seat]) => seatParameterFor(state, seat) !== null);
  return (
    <label className="row you-picker">
      <span className="muted">You</span>
      <Select label="Your seat" value={you} options={[[null, "No seat"], ...options]} onChange={takeSeat} />
    </label>
  );
}
