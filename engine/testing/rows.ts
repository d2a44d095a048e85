/** `cast` has a letter a seat, and a seat wins with 12 or more. */
export const row = (seed, cast, scores, changes) => ({
  ...{ file: `${cast}-${seed}`, game: "gridlock", variant: "default", map: "gridcity", seed: String(seed) },
  ...{
    status: "verified",
    complete: true,
    whatIf: false,
    edits: [[], [], [], []],
    turns: 10,
    fallbackTurns: [0, 0, 0, 0],
    terms: { unit: "parcels" },
    scores,
    results: scores,
    wins: scores.map((score) => score >= 12),
  },
  ...{
    players: [...cast],
    policies: [...cast],
    names: [...cast],
    digests: [null, null, null, null],
    aliases: [..."WXYZ"],
    kinds: Array(4).fill("scripted"),
  },
  ...changes,
});
export const batch = (cast, firstSeed, scores) =>
  scores.map((score, index) => row(firstSeed + index, cast, [score, 1, 1, 1]));
