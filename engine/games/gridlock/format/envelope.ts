import { InputError } from "../../../core/errors.ts";

export const ENVELOPE = { protocol: "gridlock.replay.v1", format_version: 1, game_version: "1" };

/** The file's JSON, once it is known to be whole and of the version that we play. */
export function openEnvelope(bytes: Uint8Array): unknown {
  const json = parseJson(new TextDecoder().decode(bytes));
  const { protocol, format_version, game_version } = (json ?? {}) as Record<string, unknown>;
  if (typeof protocol !== "string") {
    throw new InputError(
      "not-a-replay",
      `This JSON has no "protocol", so it is not a whole Gridlock replay. Open the episode's .replay file.`,
    );
  }
  const protocolVersion = /^gridlock\.replay\.v(\d+)/.exec(protocol)?.[1];
  const versions = { protocol: protocolVersion, format: format_version, game: game_version };
  for (const [part, version] of Object.entries(versions)) {
    const number = typeof version === "string" || typeof version === "number" ? parseFloat(`${version}`) : 1;
    if (protocolVersion === undefined || !(number > 1)) continue;
    throw new InputError(
      "newer-version",
      `This Gridlock replay has ${part} version ${number}, and Signalbox knows version 1. Use a newer Signalbox.`,
    );
  }
  if (protocol === ENVELOPE.protocol) return json;
  throw new InputError(
    "other-game",
    `This file's protocol is ${JSON.stringify(protocol.slice(0, 60))}, not ${ENVELOPE.protocol}. Open it in its own game's viewer.`,
  );
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    if (text.trim() === "") throw new InputError("empty", "This file is empty. Download it again.");
    if (isLeftOpen(text)) {
      throw new InputError(
        "truncated",
        "This Gridlock replay is cut off before its end. Download it again.",
        { cause },
      );
    }
    throw new InputError("malformed", "This Gridlock replay is not valid JSON. Download it again.", {
      cause,
    });
  }
}

/** Whether the text stops inside a string or a bracket. Engines word their JSON errors differently. */
function isLeftOpen(text: string): boolean {
  let depth = 0;
  let inString = false;
  for (let index = 0; index < text.length; index++) {
    const character = text[index];
    if (character === '"') inString = !inString;
    else if (inString) index += character === "\\" ? 1 : 0;
    else if (character === "{" || character === "[") depth++;
    else if (character === "}" || character === "]") depth--;
  }
  return inString || depth > 0;
}
