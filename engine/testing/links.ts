import { deflateSync, inflateSync } from "node:zlib";
import { editJson } from "./subjects.ts";

export const envelopeBytes = (data) => inflateSync(Buffer.from(data.slice(1, -1), "base64url"));

/** Link data with a good checksum, whatever it holds. */
export const linkData = (bytes) => `1${deflateSync(bytes).toString("base64url")}z`;

export const editEnvelope = (data, change) => linkData(editJson(envelopeBytes(data), change));
