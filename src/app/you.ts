import { attempt } from "es-toolkit";
import { playerOf, type Episode } from "../../engine/core/episode.ts";
import { findSeat } from "../../engine/core/seats.ts";
import { storage } from "../ui/storage.ts";

const STORAGE_KEY = "signalbox.players";
const MOST_REMEMBERED = 50;

/** The players whose seats the user has taken, newest first. */
export function rememberedPlayers(): string[] {
  const [, names] = attempt((): unknown => JSON.parse(storage.getItem(STORAGE_KEY) ?? "[]"));
  return Array.isArray(names) ? names.filter((name) => typeof name === "string") : [];
}

/** Taking no seat forgets all of this episode's players. */
export function rememberSeat({ seats }: Episode, seat: number | null): void {
  const others = rememberedPlayers().filter((name) => seats.every((player) => player.name !== name));
  const taken = seat !== null && playerOf(seats[seat]) ? [seats[seat].name] : [];
  storage.setItem(STORAGE_KEY, JSON.stringify([...taken, ...others].slice(0, MOST_REMEMBERED)));
}

/** By number, alias or player. Null for a name that fits no seat, or several. */
export function seatNamed(episode: Episode, text: string | null): number | null {
  if (text === null) return null;
  return attempt(() => findSeat(episode, /^[0-3]$/.test(text) ? Number(text) : text))[1];
}

/** The alias of the seat that a remembered player holds. */
export function rememberedSeat({ seats }: Episode): string | null {
  for (const name of rememberedPlayers()) {
    const held = seats.filter((seat) => seat.name === name);
    if (held.length === 1) return held[0].alias;
  }
  return null;
}
