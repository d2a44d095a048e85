// A seed can exceed 2⁵³, where JSON.parse would round it. So it is a string of digits on our side.

/** Undefined if the text is not JSON. A bare number under a `seed` key comes back as its digits. */
export function parseJson(text: string, revive?: (text: string) => string): unknown {
  const quoted = text.replace(/"seed"\s*:\s*("?)(-?\d[\d.eE+-]*)\1/g, (_, quote: string, digits: string) =>
    quote ? '"seed":null' : `"seed":"${digits}"`,
  );
  try {
    return JSON.parse(
      quoted,
      revive && ((_, value: unknown) => (typeof value === "string" ? revive(value) : value)),
    );
  } catch {
    return undefined;
  }
}

export const writeJson = (value: unknown): string =>
  JSON.stringify(value).replace(/"seed":"(\d+)"/, '"seed":$1');
