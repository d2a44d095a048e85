import type { GameModule } from "../../core/module.ts";
import { MAGIC } from "./format/header.ts";

export const flatlandModule: GameModule = {
  id: "flatland",
  title: "Flatland",
  claims: (bytes) => String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC,
  rules: async () => (await import("./game.ts")).flatland,
  recorder: async () => (await import("./recorder.ts")).flatlandRecorder,
  experiments: async () => (await import("./experiments/experiments.ts")).flatlandExperiments,
};
