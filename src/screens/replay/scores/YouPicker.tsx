import { useController, useSelect } from "../../../app/hooks.ts";
import { yourSeat } from "../../../app/replay/state.ts";
import { terminalText } from "../../../../engine/text/terminal.ts";
import { Select } from "../../../ui/controls.tsx";

/** The seat that every panel speaks for. */
export function YouPicker() {
  const { takeSeat } = useController();
  const seats = useSelect((state) => state.base.episode.seats);
  const you = useSelect(yourSeat);
  const options = seats.map(({ alias, name }, seat): [number, string] => [
    seat,
    name === "" || name === alias ? alias : `${alias} · ${terminalText(name)}`,
  ]);
  return (
    <label className="row you-picker">
      <span className="muted">You</span>
      <Select label="Your seat" value={you} options={[[null, "No seat"], ...options]} onChange={takeSeat} />
    </label>
  );
}
