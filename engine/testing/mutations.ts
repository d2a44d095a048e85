import fc from "fast-check";

const ODD_NUMBERS = [
  0,
  -1,
  1,
  2,
  3,
  4,
  7,
  24,
  25,
  255,
  256,
  288,
  65535,
  65536,
  2 ** 31,
  2 ** 32,
  1e15,
  1e308,
  0.5,
];
const ODD_VALUES = [
  ...ODD_NUMBERS,
  null,
  undefined,
  true,
  "",
  "7",
  "-1",
  "x",
  "__proto__",
  "constructor",
  [],
  [[]],
  {},
];

/** A place in a file, as a share of its length. Headers get more than their share. */
const place = fc
  .tuple(fc.noBias(fc.nat(2 ** 30 - 1)), fc.constantFrom(1, 1, 4))
  .map(([at, power]) => (at / 2 ** 30) ** power);
const indexIn = (items, share) => Math.floor(share * items.length);

const splice = (bytes, at, length, inserted = []) =>
  Buffer.concat([bytes.subarray(0, at), Buffer.from(inserted), bytes.subarray(at + length)]);

const byteChange = fc.oneof(
  fc.tuple(place, fc.nat(8), fc.uint8Array({ maxLength: 8 })).map(
    ([share, length, inserted]) =>
      (bytes) =>
        splice(bytes, indexIn(bytes, share), length, inserted),
  ),
  fc.tuple(place, fc.nat(255)).map(
    ([share, byte]) =>
      (bytes) =>
        splice(bytes, indexIn(bytes, share), 1, [byte]),
  ),
  place.map((share) => (bytes) => splice(bytes, indexIn(bytes, share), 4, [255, 255, 255, 127])),
  place.map((share) => (bytes) => bytes.subarray(0, indexIn(bytes, share))),
  fc.tuple(place, place, fc.nat(400)).map(
    ([from, to, length]) =>
      (bytes) =>
        splice(bytes, indexIn(bytes, to), 0, bytes.subarray(indexIn(bytes, from)).subarray(0, length)),
  ),
);

/** Overwrites a word or a number with as many other characters, so that stated lengths still hold. */
const tokenChange = fc
  .tuple(place, fc.constantFrom("9", "0", "-1", "1e9", "null", "[]", "{}", '""'))
  .map(([share, text]) => (bytes) => {
    const tokens = [...bytes.toString("latin1").matchAll(/(?<=[:,[])(\d+|"\w+"(?!:)|true|false|null)/g)];
    const token = tokens[indexIn(tokens, share)];
    if (!token || token[0].length < text.length) return bytes;
    return splice(
      bytes,
      token.index,
      token[0].length,
      text.padEnd(token[0].length, text === "9" ? "9" : " "),
    );
  });

/** Follows a random path into JSON, and puts an odd value at its end. */
const valueChange = fc
  .tuple(fc.array(fc.noBias(fc.nat()), { minLength: 1, maxLength: 6 }), fc.constantFrom(...ODD_VALUES))
  .map(([path, odd]) => (bytes) => {
    const replace = (node, [step, ...rest]) => {
      const keys = node && typeof node === "object" ? Object.keys(node) : [];
      if (step === undefined || keys.length === 0) return odd;
      const key = keys[step % keys.length];
      return Object.assign(node, { [key]: replace(node[key], rest) });
    };
    return Buffer.from(JSON.stringify(replace(JSON.parse(bytes.toString()), path)));
  });

/** Damaged copies of a file. JSON is also damaged in ways that leave it JSON, to reach past its parser. */
export function mutantsOf(file) {
  const bytes = Buffer.from(file);
  const kinds = [byteChange, tokenChange, ...(bytes[0] === 0x7b ? [valueChange, valueChange] : [])];
  const changes = fc.oneof(...kinds.map((kind) => fc.array(kind, { minLength: 1, maxLength: 3 })));
  return changes.map((chosen) => chosen.reduce((mutant, change) => change(mutant), bytes));
}
