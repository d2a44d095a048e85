import type { GameModule } from "../../core/module.ts";

/** The game writes the protocol first, so most files are told by their opening. */
const OPENING_BYTES = 256;
const PROTOCOL = /"protocol"\s*:\s*"gridlock\.replay\./;
/** Sorted keys put the protocol late, where a cut-off file has lost it. */
const REPLAY_KEYS = /"(seat_depots|vehicles_b64|arterial_cols)"\s*:/;

function claims(bytes: Uint8Array): boolean {
  const decoder = new TextDecoder();
  const opening = decoder.decode(bytes.subarray(0, OPENING_BYTES));
  if (!opening.trimStart().startsWith("{")) return false;
  if (PROTOCOL.test(opening)) return true;
  const text = decoder.decode(bytes);
  return PROTOCOL.test(text) || REPLAY_KEYS.test(text);
}

export const gridlockModule: GameModule = {
  id: "gridlock",
  title: "Gridlock",
  claims,
  rules: async () => (await import("./game.ts")).gridlock,
  recorder: async () => (await import("./recorder.ts")).gridlockRecorder,
  experiments: async () => (await import("./experiments/experiments.ts")).gridlockExperiments,
};
