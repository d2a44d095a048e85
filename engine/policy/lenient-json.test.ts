import fc from "fast-check";
import { expect, test } from "vitest";
import { bracedSpans, parseObject } from "./lenient-json.ts";

test.each([
  ['{"a":1, // "one\n "b":2 /* it\'s } */}', { a: 1, b: 2 }],
  ['{"a":[1,2,],}', { a: [1, 2] }],
  ['{"a":"x\ny\r\n\tz // /*"}', { a: "x\ny\r\n\tz // /*" }],
  ['{"a":1,"a":2}', { a: 2 }],
])("the games read %j", (text, expected) => {
  expect({ ...parseObject(text) }).toEqual(expected);
});

test.each([
  "{a:1}",
  "{'a':1}",
  '{"a":True}',
  '{"a":+5}',
  '{"a":1,,}',
  "{,}",
  '{"a":1} x',
  '{"a":"x}',
  "[1]",
  "",
  `{"a":${"[".repeat(100_000)}}`,
])("the games refuse text %#", (text) => {
  expect(parseObject(text)).toBeNull();
});

test("__proto__ is a key like any other", () => {
  expect(parseObject('{"__proto__":{"say":"x"}}').say).toBeUndefined();
});

test("strict JSON is found in prose, and read as it stands", () => {
  fc.assert(
    fc.property(fc.dictionary(fc.string(), fc.jsonValue({ stringUnit: "binary" })), (object) => {
      const text = JSON.stringify(object);
      expect([...bracedSpans(`} So: ${text} and {`)]).toEqual([text]);
      expect(JSON.stringify(parseObject(text))).toBe(text);
    }),
    { seed: 1, numRuns: 200 },
  );
});
