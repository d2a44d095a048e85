import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";

/** Replays written by the games' own engines. They live beside the checkout, never in it. */
export const CORPUS = resolve(import.meta.dirname, "../../../shared/corpus");
export const hasCorpus = existsSync(CORPUS);

const corpusPath = (game, name) => join(CORPUS, game, `${name}.replay.gz`);

export const corpusBytes = (game, name) => new Uint8Array(gunzipSync(readFileSync(corpusPath(game, name))));

/** A file as an earlier release wrote it. */
export const frozenBytes = (name) =>
  new Uint8Array(gunzipSync(readFileSync(join(import.meta.dirname, "frozen", `${name}.replay.gz`))));

export const corpusNames = (game) =>
  hasCorpus
    ? readdirSync(join(CORPUS, game)).flatMap((file) => /^(.*)\.replay\.gz$/.exec(file)?.[1] ?? [])
    : [];

export const corpusIndex = (game) =>
  hasCorpus ? JSON.parse(readFileSync(join(CORPUS, game, "index.json"), "utf8")).replays : [];

export const corpusTrace = (game, name) =>
  gunzipSync(readFileSync(join(CORPUS, game, `${name}.trace.jsonl.gz`)))
    .toString()
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
