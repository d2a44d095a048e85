import { listOf, plainText } from "../text/prose.ts";
import { SEATS, type Episode } from "./episode.ts";
import { badSetting } from "./errors.ts";

/** A seat by its number from 0, its alias or its player's name, in any case. */
export function findSeat({ seats }: Episode, wanted: string | number): number {
  const text = String(wanted).toLowerCase();
  const named = (key: "alias" | "name") => SEATS.filter((seat) => seats[seat][key].toLowerCase() === text);
  const found =
    typeof wanted === "number"
      ? SEATS.filter((seat) => seat === wanted)
      : ([named("alias"), named("name")].find((matches) => matches.length > 0) ?? []);
  if (found.length === 1) return found[0];
  const aliases = (found.length > 0 ? found : SEATS).map((seat) => seats[seat].alias);
  const quoted = JSON.stringify(wanted);
  const problem =
    found.length > 0 ? `${quoted} played ${found.length} seats.` : `There is no seat ${quoted}.`;
  throw badSetting(`${problem} Choose ${plainText(listOf(aliases, "or"))}.`);
}
