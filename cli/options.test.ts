import { expect, test } from "vitest";
import { parseSeeds } from "./options.ts";

test.each(["1-1,000", "1-1,500", "2,000", "1,000-1,020"])("the comma in %s is no list's", (text) => {
  expect(() => parseSeeds(text)).toThrow("comma");
});

test.each([
  ["1-2,500", [1n, 2n, 500n]],
  ["008,009,010", [8n, 9n, 10n]],
  ["11-11,0", [11n, 0n]],
])("%s is a list of seeds", (text, seeds) => expect(parseSeeds(text)).toEqual(seeds));
