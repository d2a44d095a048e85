import { counted, type Prose, type Ref } from "../text/prose.ts";
import type { Annotation } from "./annotation.ts";
import type { Edit } from "./edit.ts";
import type { Whose } from "./seats.ts";

export interface ReviewOptions {
  /** Give advice about these seats' own decisions only. */
  seat: Whose;
  /** Only the lessons, and a team's last chances. */
  quick?: boolean;
  /** It may stop once it has all that `diagnosisMarkdown` prints, which is then as in the whole review. */
  forDiagnosis?: boolean;
}

/**
 * What re-simulation tells of where an episode was won or lost. Plain data, so it crosses from a
 * worker. Gains are in what is scored.
 */
export type Review = TeamReview | RivalsReview;

interface Advice {
  /** From 0 to 1. A review streams in, and all that it says on the way is already true. */
  done: number;
  /** What the review comes to, in a sentence or two. Empty until known. */
  headline: Prose;
  /** The largest expected gain first. Their gains overlap, and do not add up. */
  lessons: Lesson[];
  /** What the figures do and do not show. A team's first is about its lessons. */
  notes: Prose[];
}

/** Seats that share one score are judged against the best that they could have done. */
export interface TeamReview extends Advice {
  kind: "team";
  /** Parts of the headline, for a page that gives the result itself: what hindsight found, and what was out of reach. */
  possible: Prose;
  limits: Prose;
  /** Hindsight, by turn: the most that was still reachable. */
  turns: TurnOutlook[];
  lastChances: LastChance[];
  /** Decisions whose plain undoing gains as much as any single one from that turn on. */
  blunders: LastChance[];
  /** Every unit that did not score, with its cause. */
  misses: Miss[];
}

/** Rivals are judged against each other. */
export interface RivalsReview extends Advice {
  kind: "rivals";
  /** The winner's lead over each other seat, the smallest first. */
  margins: Margin[];
  /** What else the experiments show to have mattered, dearest first. */
  factors: Factor[];
}

/** A few changed decisions that gain in this episode, and on average over redraws of its luck. */
export interface Lesson {
  /** Groups like with like across episodes: "deadlock", "dial:dispatch:higher". */
  kind: string;
  /** The kind in words, true of every lesson of that kind. */
  label: string;
  /** The seat whose decisions the witness changes, or null if it changes several. */
  seat: number | null;
  /** Where on the map, for grouping. */
  place: { ref: Ref; label: string } | null;
  /** About five words. */
  title: Prose;
  /** What the witness does, and what comes of it. */
  text: Prose;
  /** Exactly what the witness gains in this episode. */
  gain: number;
  /** Its mean gain, with a 95% interval, over redraws that played no part in choosing it. */
  expected: { mean: number; low: number; high: number };
  /** Both gains in words: "+5 here, about +4.2 whatever breaks down". */
  worth: string;
  /** Where to look. */
  tick: number;
  ref: Ref | null;
  /** An index into the replay's incidents, if it is about one. */
  incident: number | null;
  /** The witness. */
  edits: Edit[];
  /** In order of turn. None where the title and text say it all. */
  steps: LessonStep[];
}

/** One decision of a lesson, as a picture and a few sentences, in the episode that its earlier turns have made. */
export interface LessonStep {
  seat: number;
  tick: number;
  ref: Ref;
  /** What to do, in a few words. */
  advice: Prose;
  /** What the seat could see, what it decided, and what the edit does instead. */
  text: Prose;
  annotations: Annotation[];
}

/** Something measured in what is scored, which no edit undoes. */
export type Factor = Pick<Lesson, "title" | "text" | "gain">;

export interface TurnOutlook {
  turn: number;
  /** The most found with all earlier turns as recorded. */
  best: number;
  /** No decisions from this turn on can do better. */
  ceiling: number;
  /** Changes at this turn or later that reach `best`. */
  edits: Edit[];
}

/** A turn after which less was found to be reachable. Its `edits` start at that turn. */
export interface Drop extends TurnOutlook {
  size: number;
  /** The part above the next turn's ceiling. The rest may be the search's own failure. */
  proved: number;
}

export const dropsOf = (turns: TurnOutlook[]): Drop[] =>
  turns.flatMap((outlook, index) => {
    const next = turns.at(index + 1);
    if (!next || next.best === outlook.best) return [];
    return { ...outlook, size: outlook.best - next.best, proved: Math.max(0, outlook.best - next.ceiling) };
  });

/** Of equals, the one with most proved. */
export const steepestOf = (drops: Drop[]): Drop | undefined =>
  drops.toSorted((a, b) => b.size - a.size || b.proved - a.proved).at(0);

/** "3 trains, 1 of them proved". */
export const dropWords = ({ size, proved }: Drop, scoreNoun: string): string =>
  `${counted(size, scoreNoun)}, ${proved === size ? "proved" : proved > 0 ? `${proved} of them proved` : "not proved"}`;

/** One changed decision that gains more than any single one at a later turn. */
export interface LastChance {
  turn: number;
  seat: number;
  edit: Edit;
  /** The witness: that edit and, in a what-if, any that keep its baselines from reacting. */
  edits: Edit[];
  gain: number;
}

/** With a seat chosen, `avoidable` means by that seat's own decisions. */
export const MISS_VERDICTS = ["avoidable", "avoidable with help", "beyond saving", "unexplained"] as const;

export interface Miss {
  unit: Ref;
  seat: number;
  verdict: (typeof MISS_VERDICTS)[number];
  /** If avoidable, as a lesson's `kind`. */
  cause: string | null;
  text: Prose;
  /** If avoidable: changes with which this unit scores, and what they gain in all, which may be nothing or less. */
  edits: Edit[];
  gain: number;
}

/** One seat's lead over another, and where it came from. */
export interface Margin {
  seats: [ahead: number, behind: number];
  lead: number;
  /** They add up to the lead. */
  parts: LeadPart[];
  /** The headline is about this one. */
  featured: boolean;
  text: Prose;
}

export interface LeadPart {
  label: string;
  /** Rounded as it is shown, everywhere. Below zero, it favoured the seat behind. */
  value: number;
  /** Half the width of its 95% interval, rounded alike. */
  error: number;
  /** It is shown to have favoured one of the two. */
  sure: boolean;
}

/** "+5 ± 21". An error under one is not worth its room. */
export const partText = ({ value, error }: LeadPart): string =>
  `${value < 0 ? "−" : value > 0 ? "+" : ""}${Math.abs(value)}${error >= 1 ? ` ± ${error}` : ""}`;

const noAdvice = (done: number): Advice => ({ done, headline: [], lessons: [], notes: [] });

export const emptyTeamReview = (done: number): TeamReview => ({
  kind: "team",
  ...noAdvice(done),
  possible: [],
  limits: [],
  turns: [],
  lastChances: [],
  blunders: [],
  misses: [],
});

export const emptyRivalsReview = (done: number): RivalsReview => ({
  kind: "rivals",
  ...noAdvice(done),
  margins: [],
  factors: [],
});

/** For scripts, which may read any list of any game's review. One that the game lacks is empty. */
export const withEveryList = (review: Review) => ({
  ...emptyTeamReview(1),
  ...emptyRivalsReview(1),
  ...review,
});

/** A review that fills in as its experiments finish. */
export class GrowingReview<R> {
  review: R;
  private told: R | null = null;

  constructor(review: R) {
    this.review = review;
  }

  /** The review, if it has changed since it was last asked for. */
  news(): R | null {
    if (this.told === this.review) return null;
    this.told = this.review;
    return this.review;
  }

  protected tell(news: Partial<R>): void {
    this.review = { ...this.review, ...news };
  }
}
