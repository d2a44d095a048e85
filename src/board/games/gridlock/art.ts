import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import type { GameArt } from "../../scene.ts";
import { CityScene } from "./scene.ts";

export const gridlockArt: GameArt<GridlockTypes> = {
  aspect: 1,
  stretch: 2.1,
  createScene: (replay) => new CityScene(replay),
  layers: [
    { id: "signals", label: "Signals", initial: true },
    { id: "occupancy", label: "Lane occupancy", initial: true },
    { id: "heat", label: "District heat", initial: true },
    { id: "rings", label: "Rings", initial: true },
    { id: "spillback", label: "Spillback trees", initial: false },
    { id: "waits", label: "Who waits for whom", initial: false },
    { id: "marks", label: "Vans as their seats' marks", initial: false },
  ],
};
