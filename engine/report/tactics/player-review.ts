/** Which tactics would help a player, over many episodes. */
import { groupBy, mapValues, maxBy, mean, meanBy, partition, sum } from "es-toolkit";
import { deviateOf, intervalOf, meanInterval, type Interval } from "../../analysis/interval.ts";
import { parseEdit } from "../../core/edit.ts";
import type { Replay } from "../../core/replay.ts";
import { glossaryFor, promptFor, type Playbook, type Tactic } from "../../core/tactics.ts";
import { gameNamed } from "../../games/index.ts";
import type { PolicyLabels } from "../../core/episode.ts";
import { addLabels } from "../../core/provenance.ts";
import { counted, plainText, refsIn, type Ref } from "../../text/prose.ts";
import { withoutCopies } from "../rows/identity.ts";
import { byVersion, checkPlayer, seatsOf, seatsToChange } from "../rows/one-player.ts";
import { isWholeEvidence, lightRowOf, type CheckedRow, type ResultRow } from "../rows/row.ts";
import { fallbackShareOf } from "../rows/sample.ts";
import { TacticBench, type BenchResults, type Witness } from "./bench.ts";

/** What came of each tactic in one episode. Small, plain data. */
export type Tried = Omit<BenchResults, "witnesses"> & {
  examples: Record<string, Example>;
  playbook: Playbook;
};

export interface TriedEpisode {
  row: CheckedRow;
  /** Null if the player is not in the episode, or it does not count. */
  tried: Tried | null;
}

type Reviewed = { row: ResultRow; tried: Tried };

/** An episode in which a tactic helped. */
export interface Example extends Witness {
  file: string;
  /** What the first edit is about, and the edits in words. */
  ref: Ref | null;
  text: string;
}

/** How a player goes against one tactic. */
export interface Habit {
  /** The tactic's id and title. */
  kind: string;
  label: string;
  /** The recorded decisions that the tactic would have changed, and the episodes that have any. */
  count: number;
  episodes: number;
  /** What the tactic gains in each episode reviewed, the most first; their sum; and their mean. */
  gains: number[];
  gain: number;
  gainPerEpisode: number;
  examples: Example[];
  /** A key that scripts may read. A tactic is measured over whole episodes, so no place has a figure of its own. */
  places: [];
}

/** What would help a player in one variant of one game. */
export interface PlayerReview {
  game: string;
  variant: string;
  player: string;
  /** What gains count: "trains on time" or "parcels". */
  unit: string;
  episodes: number;
  /** Episodes on one seed are one sample. */
  seeds: number;
  /** The share of the player's turns that the game's fallback played. */
  fallbackShare: number;
  /** Those that help by themselves, the best first. A gain is that in one episode. */
  tactics: (Tactic & { gain: Interval })[];
  /** What the words of those tactics mean. */
  glossary: string[];
  /** One for each of those tactics. */
  habits: Habit[];
  /** Chosen on half the seeds, and measured on the other `seeds`. Null if nothing helps there. */
  best: { tactics: string[]; gain: Interval; seeds: number; prompt: string } | null;
  /** For each tactic of `best` that `tactics` lacks, an episode in which it helped, if there is one. */
  minorExamples: (Example & { title: string })[];
  /** The most that anything tried could be worth, at the top of its interval. Null if that is not worth a sentence. */
  atMost: number | null;
}

export const FEWEST_SEEDS = 8;
/** Chance passes it once in 200 tries, so a dozen useless tactics together give a finding about once in 20. */
const FINDING_DEVIATE = 2.6;
/** As a share of the least gain: what each sentence of a combination must add, to be worth its room in a prompt. */
const SENTENCE_PRICE = 0.2;
const MOST_EXAMPLES = 3;

/** Tries every tactic over the player's decisions in one episode of a batch. */
export async function tryTactics(
  file: string,
  replay: Replay,
  player: string,
  labels?: PolicyLabels,
): Promise<TriedEpisode> {
  addLabels(replay.episode, labels);
  const row = lightRowOf(file, replay);
  const seats = seatsToChange(row, player);
  if (seats.length === 0 || !isWholeEvidence(row)) return { row, tried: null };
  const game = gameNamed(replay.game);
  const [play, tactics, experiments] = await Promise.all([game.play(), game.tactics(), game.experiments()]);
  const bench = new TacticBench(play, tactics, replay.episode, replay.rules.firstTurn, seats);
  const { witnesses, ...results } = bench.tryAll();
  const examples = mapValues(witnesses, (witness) => {
    const [first, ...others] = witness.edits;
    const words = experiments.describeEdit(replay.episode, parseEdit(first));
    const ref = refsIn(words).at(0) ?? null;
    const more = others.length > 0 ? `, and ${counted(others.length, "more change")}` : "";
    return { ...witness, file, ref, text: `${plainText(words)}${more}.` };
  });
  return { row, tried: { ...results, examples, playbook: tactics.playbook } };
}

/** One review for each variant and version, the largest first. Throws `InputError` if no episode has the player. */
export function reviewPlayer(episodes: TriedEpisode[], player: string): PlayerReview[] {
  checkPlayer(
    episodes.map(({ row }) => row),
    player,
  );
  const counting = episodes.filter((one): one is Reviewed => one.tried !== null);
  const distinct = new Set(withoutCopies(counting.map(({ row }) => row)));
  const reviewed = counting.filter(({ row }) => distinct.delete(row));
  return byVersion(reviewed, player, ({ row }) => row)
    .flatMap(([version, own]) => {
      const variants = groupBy(own, ({ row }) => `${row.game} ${row.variant}`);
      return Object.values(variants).map((alike) => reviewOf(alike, version));
    })
    .sort((a, b) => b.episodes - a.episodes);
}

function reviewOf(episodes: Reviewed[], player: string): PlayerReview {
  const [{ row, tried }] = episodes;
  const { playbook } = tried;
  const seeds = bySeed(episodes);
  const isEnough = seeds.length >= FEWEST_SEEDS;
  const tactics = isEnough ? findingsIn(seeds, playbook) : [];
  const best = isEnough ? bestCombination(seeds, playbook) : null;
  const minor = playbook.tactics.filter(
    ({ id }) => best?.tactics.includes(id) && !tactics.some((found) => found.id === id),
  );
  const atMost = Math.max(...tried.mixes.map(({ ids }) => intervalOf(samplesOf(seeds, ids)).high));
  return {
    game: row.game,
    variant: row.variant,
    player,
    unit: row.terms.unit,
    episodes: episodes.length,
    seeds: seeds.length,
    fallbackShare: fallbackShareOf(episodes.map(({ row }) => ({ row, seats: seatsOf(row, player) }))),
    tactics,
    glossary: glossaryFor(
      playbook,
      tactics.map(({ id }) => id),
    ),
    habits: tactics.map((tactic) => habitAgainst(tactic, episodes)),
    best,
    minorExamples: minor.flatMap((tactic) =>
      habitAgainst(tactic, episodes)
        .examples.slice(0, 1)
        .map((example) => ({ ...example, title: tactic.title })),
    ),
    atMost: isEnough && atMost >= playbook.leastGain ? atMost : null,
  };
}

/** In order of seed, so that the halves do not depend on the files' names. */
const bySeed = (episodes: Reviewed[]): Reviewed[][] =>
  Object.values(groupBy(episodes, ({ row }) => row.seed)).sort(([a], [b]) =>
    Number(BigInt(a.row.seed) - BigInt(b.row.seed)),
  );

const mixIn = ({ tried }: Reviewed, ids: string[]) =>
  tried.mixes.find((mix) => mix.ids.length === ids.length && mix.ids.every((id, at) => id === ids[at]))!;

const samplesOf = (seeds: Reviewed[][], ids: string[]): number[] =>
  seeds.map((episodes) => meanBy(episodes, (episode) => mixIn(episode, ids).gain));

function findingsIn(seeds: Reviewed[][], { tactics, leastGain }: Playbook): PlayerReview["tactics"] {
  return tactics
    .flatMap((tactic) => {
      const samples = samplesOf(seeds, [tactic.id]);
      const gain = intervalOf(samples);
      return gain.mean >= leastGain && deviateOf(samples) >= FINDING_DEVIATE ? { ...tactic, gain } : [];
    })
    .sort((a, b) => b.gain.mean - a.gain.mean);
}

function bestCombination(seeds: Reviewed[][], playbook: Playbook): PlayerReview["best"] {
  const episodes = seeds.flat();
  const [choosing, measuring] = partition(seeds, (_, index) => index % 2 === 0);
  const { mixes } = episodes[0].tried;
  const usual = samplesOf(choosing, mixes[0].ids);
  const candidates = mixes.map(({ ids }) => {
    // A tactic that never changed a decision has nothing to tell this player.
    const tactics = ids.filter((id) => episodes.some((episode) => mixIn(episode, ids).used.includes(id)));
    const price = SENTENCE_PRICE * playbook.leastGain * tactics.length;
    // To replace the usual best, it must lead by more than its standard error, or luck would do the choosing.
    const lead = meanInterval(samplesOf(choosing, ids).map((gain, index) => gain - usual[index]));
    return { ids, tactics, worth: lead.mean - lead.spread / Math.sqrt(usual.length) - price };
  });
  const { ids, tactics } = maxBy(candidates, ({ worth }) => worth)!;
  const gain = intervalOf(samplesOf(measuring, ids));
  if (gain.low <= 0 || gain.mean < playbook.leastGain) return null;
  return { tactics, gain, seeds: measuring.length, prompt: promptFor(playbook, tactics) };
}

function habitAgainst({ id, title }: Tactic, episodes: Reviewed[]): Habit {
  const gains = episodes.map((episode) => mixIn(episode, [id]).gain).sort((a, b) => b - a);
  const breaches = episodes.flatMap(({ tried }) => tried.breaches[id] ?? []);
  // The clearest example gains much from few edits.
  const clarity = ({ gain, edits }: Witness) => gain / Math.sqrt(edits.length);
  const examples = episodes
    .flatMap(({ tried }) => tried.examples[id] ?? [])
    .sort((a, b) => clarity(b) - clarity(a) || (a.file < b.file ? -1 : 1))
    .slice(0, MOST_EXAMPLES);
  return {
    kind: id,
    label: title,
    count: sum(breaches),
    episodes: breaches.length,
    gains,
    gain: sum(gains),
    gainPerEpisode: mean(gains),
    examples,
    places: [],
  };
}
