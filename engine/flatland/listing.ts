import type { GameListing } from "../replay/listing.ts";
import { MAGIC } from "./format/header.ts";

export const flatlandListing: GameListing = {
  id: "flatland",
  title: "Flatland",
  claims: (bytes) => String.fromCharCode(...bytes.subarray(0, MAGIC.length)) === MAGIC,
  rules: async () => (await import("./game.ts")).flatland,
  recorder: async () => (await import("./recorder.ts")).flatlandRecorder,
  hindsight: async () => (await import("./whatif/hindsight.ts")).flatlandHindsight,
};
