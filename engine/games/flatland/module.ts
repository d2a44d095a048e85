import type { GameModule } from "../../core/game.ts";
import { MAGIC } from "./format/header.ts";
import type { FlatlandTypes } from "./types.ts";

export const flatlandModule: GameModule<FlatlandTypes> = {
  id: "flatland",
  title: "Flatland",
  claims: (bytes) => String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC,
  rules: async () => (await import("./game.ts")).flatland,
  codec: async () => (await import("./format/pack.ts")).flatlandCodec,
  play: async () => (await import("./play.ts")).flatlandPlay,
  protocol: async () => (await import("./policy/protocol.ts")).flatlandProtocol,
  experiments: async () => (await import("./experiments/experiments.ts")).flatlandExperiments,
  tactics: async () => (await import("./tactics/tactics.ts")).flatlandTactics,
};
