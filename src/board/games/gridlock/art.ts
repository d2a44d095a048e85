import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import { WAITS_FOR, type GameArt } from "../../scene.ts";
import { CityScene } from "./scene.ts";

const ROAD = '<path d="M0 8h28" stroke="var(--road)" stroke-width="12"/>';
const VAN = "M8 3h9l4 5-4 5H8l3-5Z";

export const gridlockArt: GameArt<GridlockTypes> = {
  aspect: 1,
  stretch: 2.1,
  createScene: (timeline) => new CityScene(timeline),
  layers: [
    { id: "signals", label: "Signals", initial: true },
    { id: "occupancy", label: "Lane occupancy", initial: true },
    { id: "heat", label: "District heat", initial: true },
    { id: "rings", label: "Rings", initial: true },
    { id: "spillback", label: "Spillback trees", initial: false },
    { id: "waits", label: "Who waits for whom", initial: false },
    { id: "marks", label: "Vans as their seats' marks", initial: false },
  ],
  legend: [
    { label: "Loaded van, in its fleet's colour", svg: `<path d="${VAN}" fill="var(--seat0)"/>` },
    { label: "Empty van", svg: `<path d="${VAN}" fill="none" stroke="var(--seat0)" stroke-width="1.5"/>` },
    {
      label: "Stalled van: still for 24 ticks",
      svg: '<path d="M9 3h10v10H9Z" fill="var(--seat0)"/><path d="M9 12h10" stroke="var(--warning)" stroke-width="2.5"/>',
    },
    { label: "Green light", svg: `${ROAD}<path d="M11 4l7 4-7 4Z" fill="var(--good)"/>` },
    { label: "Red light", svg: `${ROAD}<path d="M14 3v10" stroke="var(--severe)" stroke-width="2.5"/>` },
    {
      label: "Arterial: two vans cross at a time",
      svg: `${ROAD}<path d="M0 2h28M0 14h28" stroke="var(--track)" stroke-width="1.5"/>`,
    },
    {
      label: "Lane half full, and full",
      svg: `${ROAD}<path d="M0 8h13" stroke="var(--warning)" stroke-width="12" opacity=".35"/><path d="M15 8h13" stroke="var(--severe)" stroke-width="12" opacity=".6"/>`,
    },
    {
      label: "District heat, from 0 to 9",
      svg: '<text x="14" y="13" text-anchor="middle" font-size="14" fill="var(--warning)">5</text>',
    },
    {
      label: "Ring: full lanes that wait for each other",
      svg: '<rect x="2" y="3" width="24" height="10" rx="5" fill="none" stroke="var(--severe)" stroke-width="2.5"/>',
    },
    {
      label: "Spillback, and the van at its root",
      svg: '<path d="M1 8h15" stroke="var(--warning)" stroke-width="2.5"/><circle cx="21" cy="8" r="5" fill="none" stroke="var(--warning)" stroke-width="2"/>',
    },
    {
      label: "Route and target of the selected van",
      svg: '<path d="M1 8h15" stroke="var(--accent)" stroke-width="2"/><circle cx="21" cy="8" r="5" fill="none" stroke="var(--accent)" stroke-width="1.5"/><circle cx="21" cy="8" r="2" fill="var(--accent)"/>',
    },
    WAITS_FOR,
  ],
};
