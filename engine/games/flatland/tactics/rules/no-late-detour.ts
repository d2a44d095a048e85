import type { RailTactic } from "../sight.ts";

/** Unlike `no-detour`, it leaves a player the detours that cost nothing, and those out of a deadlock. */
export const noLateDetour: RailTactic = {
  id: "no-late-detour",
  title: "Take no detour that makes a moving train late",
  text: "If block_occupancy does not show it stalled, and spare is < 0 on its way but not on the direct way, give run.",
  amend: (train, choice) => (train.stalled === 0 && train.isMadeLateBy(choice) ? train.running : undefined),
};
