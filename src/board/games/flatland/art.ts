import type { FlatlandTypes } from "../../../../engine/games/flatland/types.ts";
import { WAITS_FOR, type GameArt } from "../../scene.ts";
import { BADGE_TONES, GLYPHS, type Badge } from "./trains.ts";
import { RailScene } from "./scene.ts";

const HULL = "M2 2h18l6 6-6 6H2Z";
const rail = (width: number, colour = "track") =>
  `<path d="M0 8h28" stroke="var(--${colour})" stroke-width="${width}"/>`;

const rimmed = (tone: string) =>
  `<path d="${HULL}" fill="none" stroke="var(--${tone})" stroke-width="2"/><path d="M5 5h14l3 3-3 3H5Z" fill="var(--seat0)"/>`;

function badge(name: Badge): string {
  const tone = `var(--${BADGE_TONES[name]})`;
  const [face, sign] = name === "late" ? ["none", tone] : [tone, "var(--board)"];
  return `<circle cx="14" cy="8" r="6.5" fill="${face}" stroke="${tone}" stroke-width="1.4"/><path transform="translate(8 2)" d="${GLYPHS[name]}" fill="${sign}"/>`;
}

export const flatlandArt: GameArt<FlatlandTypes> = {
  aspect: 1.9,
  stretch: 1.1,
  createScene: (timeline) => new RailScene(timeline),
  layers: [
    { id: "names", label: "Sidings and junctions", initial: true },
    { id: "one-way", label: "One-way marks", initial: true },
    { id: "grid", label: "Grid and coordinates", initial: true },
    { id: "waiting", label: "Trains waiting to depart", initial: true },
    { id: "sections", label: "Single track in use", initial: true },
    { id: "deadlocks", label: "Deadlocks", initial: true },
    { id: "waits", label: "Who waits for whom", initial: false },
    { id: "blocking", label: "Where trains were blocked", initial: false },
  ],
  legend: [
    {
      label: "Train, in its seat's colour and mark",
      svg: `<path d="${HULL}" fill="var(--seat0)"/><circle cx="19" cy="8" r="2.5" fill="var(--board)"/>`,
    },
    {
      label: "Speed: a dot for each tick that a cell takes",
      svg: `<path d="${HULL}" fill="var(--seat0)"/><path d="M6 4v9" stroke="var(--board)" stroke-width="2.4" stroke-linecap="round" stroke-dasharray="0 4"/>`,
    },
    {
      label: "Waiting to depart; amber once it is due",
      svg: '<rect x="6" y="2" width="16" height="12" rx="2" fill="none" stroke="var(--seat0)"/><circle cx="11" cy="8" r="2" fill="var(--seat0)"/>',
    },
    { label: "Held or parked", svg: badge("held") },
    { label: "Broken down", svg: badge("broken") },
    { label: "Stalled: its move was refused", svg: rimmed("warning") },
    {
      label: "In a deadlock: arrows go round the cycle",
      svg: rimmed("severe"),
    },
    { label: "Late", svg: badge("late") },
    { label: "Single track; lit while a train holds it", svg: rail(5) },
    { label: "One-way track", svg: `${rail(2.5)}<path d="M10 3l9 5-9 5Z" fill="var(--muted)"/>` },
    {
      label: "Flat crossing: no turning",
      svg: `${rail(3)}<path d="M14 0v16" stroke="var(--track)" stroke-width="3"/><circle cx="14" cy="8" r="4" fill="var(--board)" stroke="var(--track)" stroke-width="2"/>`,
    },
    { label: "Route of the selected train", svg: rail(4, "accent") },
    WAITS_FOR,
  ],
};
