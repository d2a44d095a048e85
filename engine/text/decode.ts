import { legacyHookDecode } from "@exodus/bytes/encoding-browser.js";

/** UTF-8, unless a byte-order mark says UTF-16, which is how PowerShell saves text. */
export const decodeText = (bytes: Uint8Array): string => legacyHookDecode(bytes);
