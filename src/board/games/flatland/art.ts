import type { FlatlandTypes } from "../../../../engine/games/flatland/types.ts";
import type { GameArt } from "../../scene.ts";
import { RailScene } from "./scene.ts";

export const flatlandArt: GameArt<FlatlandTypes> = {
  aspect: 1.9,
  stretch: 1.1,
  createScene: (replay) => new RailScene(replay),
  layers: [
    { id: "names", label: "Sidings and junctions", initial: true },
    { id: "one-way", label: "One-way marks", initial: true },
    { id: "grid", label: "Grid and coordinates", initial: true },
    { id: "waiting", label: "Trains waiting to depart", initial: true },
    { id: "sections", label: "Single track in use", initial: true },
    { id: "deadlocks", label: "Deadlocks", initial: true },
    { id: "waits", label: "Who waits for whom", initial: false },
    { id: "blocking", label: "Where trains were blocked so far", initial: false },
  ],
};
