import type { GameModule } from "../../core/game.ts";
import { decodeText } from "../../text/decode.ts";
import type { GridlockTypes } from "./types.ts";

/** The game writes the protocol first, so most files are told by their opening. */
const OPENING_BYTES = 256;
const PROTOCOL = /"protocol"\s*:\s*"gridlock\.replay\./;
/** Sorted keys put the protocol late, where a cut-off file has lost it. */
const REPLAY_KEYS = /"(seat_depots|vehicles_b64|arterial_cols)"\s*:/;

function claims(bytes: Uint8Array): boolean {
  const opening = decodeText(bytes.subarray(0, OPENING_BYTES));
  if (!opening.trimStart().startsWith("{")) return false;
  if (PROTOCOL.test(opening)) return true;
  const text = decodeText(bytes);
  return PROTOCOL.test(text) || REPLAY_KEYS.test(text);
}

export const gridlockModule: GameModule<GridlockTypes> = {
  id: "gridlock",
  title: "Gridlock",
  claims,
  rules: async () => (await import("./game.ts")).gridlock,
  codec: async () => (await import("./format/pack.ts")).gridlockCodec,
  play: async () => (await import("./play.ts")).gridlockPlay,
  protocol: async () => (await import("./policy/protocol.ts")).gridlockProtocol,
  experiments: async () => (await import("./experiments/experiments.ts")).gridlockExperiments,
  tactics: async () => (await import("./tactics/tactics.ts")).gridlockTactics,
};
