/** JSON as the game prints it, which differs from `JSON.stringify` in decimals, escapes and seeds. */

const DECIMAL_KEYS = /^(scores|mean_trip_seconds|remaining_s|.*Seconds)$/;

/** For a value with no decimal and no seed in it. */
export function printPlain(value: unknown): string {
  // Escapes are matched whole, so that an escaped backslash before "u001b" is left alone.
  return JSON.stringify(value).replace(/\\(?:u00(?!0b)(..)|.)/g, (escape, hex?: string) =>
    hex ? `\\u00${hex.toUpperCase()}` : escape,
  );
}

/** JSON that has been printed already. */
export class RawJson {
  readonly text: string;

  constructor(text: string) {
    this.text = text;
  }
}

export function printJson(value: unknown, isDecimal = false): string {
  if (value instanceof RawJson) return value.text;
  if (typeof value === "string") return printPlain(value);
  if (typeof value === "bigint") return value.toString();
  if (Array.isArray(value)) return `[${value.map((item) => printJson(item, isDecimal)).join()}]`;
  if (typeof value === "object" && value !== null) {
    const members = Object.entries(value).flatMap(([key, member]) =>
      member === undefined ? [] : `"${key}":${printJson(member, DECIMAL_KEYS.test(key))}`,
    );
    return `{${members.join()}}`;
  }
  const text = JSON.stringify(value);
  return isDecimal && /^-?\d+$/.test(text) ? `${text}.0` : text;
}
