/** Values as both games read them in a reply. */
import { trim } from "es-toolkit";

export type JsonObject = Record<string, unknown>;

const WHITE_SPACE = [..." \t\n\r\v\f"];

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

/** A value that should be text and is not counts as empty. */
export const textIn = (value: unknown): string => (typeof value === "string" ? value : "");

export const trimmed = (value: unknown): string => trim(textIn(value), WHITE_SPACE);

/** The games fold the case of ASCII letters only. */
export const upperCased = (text: string): string => text.replace(/[a-z]+/g, (run) => run.toUpperCase());
export const lowerCased = (text: string): string => text.replace(/[A-Z]+/g, (run) => run.toLowerCase());

export const onOneLine = (value: unknown): string => textIn(value).replace(/[\t\n\r]/g, " ");

export const cut = (text: string, codePoints: number): string =>
  [...text.slice(0, 2 * codePoints)].slice(0, codePoints).join("");
