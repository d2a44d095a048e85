import { attempt } from "es-toolkit";
import { printParseErrorCode, visit, type ParseErrorCode } from "jsonc-parser";
import { InputError } from "../../../core/errors.ts";
import { decodeText } from "../../../text/decode.ts";
import { numeral } from "../../../text/prose.ts";

export const ENVELOPE = { protocol: "gridlock.replay.v1", format_version: 1, game_version: "1" };

/** The file's JSON, once it is known to be whole and of the version that we play. */
export function openEnvelope(bytes: Uint8Array): unknown {
  const json = parseJson(decodeText(bytes));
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
    const fault = firstFault(text);
    if (fault?.atEnd) {
      const message = "This Gridlock replay is cut off before its end. Download it again.";
      throw new InputError("truncated", message, { cause });
    }
    const place = fault ? ` near line ${numeral(fault.line)}, column ${numeral(fault.column)}` : "";
    const message = `This Gridlock replay is not valid JSON${place}. Undo any change made there, or download it again.`;
    throw new InputError("malformed", message, { cause });
  }
}

/** JavaScript engines word their errors differently, and some give no position. */
function firstFault(text: string) {
  let end = text.length;
  // An interrupted download may leave zeros in place of the rest, and an editor may add a line end.
  while (end > 0 && text[end - 1] <= " ") end--;
  let fault: { line: number; column: number; atEnd: boolean } | undefined;
  const onError = (code: ParseErrorCode, offset: number, length: number, line: number, column: number) => {
    const isSurplus = printParseErrorCode(code) === "EndOfFileExpected" || /[\]}]/.test(text.charAt(offset));
    const atEnd = offset + length >= end && !isSurplus;
    fault = { line: line + 1, column: column + 1, atEnd };
    throw new Error("Only the first fault counts.");
  };
  attempt((): unknown => visit(text.slice(0, end), { onError }, { disallowComments: true }));
  return fault;
}
