import { ChevronRight } from "lucide-react";
import type { Example, Habit, PlayerReview } from "../../../engine/report/habits.ts";
import {
  frequencyText,
  HABITS_CAVEAT,
  lostTurnsText,
  NO_HABITS,
  recurrenceText,
  worthText,
} from "../../../engine/report/habits-text.ts";
import type { EpisodeRow } from "../../../engine/report/row.ts";
import { capitalised } from "../../../engine/text/phrases.ts";
import { counted, numeral, signed } from "../../../engine/text/prose.ts";
import { useHabits } from "../../app/batch/habits.ts";
import { openEpisode } from "../../app/batch/open-episode.ts";
import { playersIn, useChosenRows, variantOf } from "../../app/batch/rows.ts";
import { changeTable, filterTable, isScanned, shortName, useBatch } from "../../app/batch/table.ts";
import { Quoted } from "../../ui/labels.tsx";
import { NoMatch, NothingCounts, StillReading } from "./Filters.tsx";
import { EpisodeBars } from "./pictures.tsx";

const PLAYERS_OFFERED = 12;
const PLACES_SHOWN = 5;

/** What the chosen player keeps getting wrong. */
export function Habits() {
  const player = useBatch((state) => state.player);
  const scanned = useBatch(isScanned);
  const { whole } = useChosenRows();
  if (!player) return <WhoseHabits />;
  if (!scanned) return <StillReading />;
  return whole.length === 0 ? <NoMatch /> : <Review key={player} rows={whole} player={player} />;
}

function WhoseHabits() {
  const players = useBatch(playersIn);
  return (
    <div className="empty">
      <h2>What do you keep getting wrong?</h2>
      <p className="muted">
        Choose a player. Each of their episodes is played again with other decisions, to find the changes that
        keep paying.
      </p>
      <div className="row wrap">
        {players.slice(0, PLAYERS_OFFERED).map((player) => (
          <button key={player} className="button" onClick={() => filterTable({ player })}>
            <span className="clipped">
              <Quoted text={player} />
            </span>
          </button>
        ))}
      </div>
    </div>
  );
}

function Review({ rows, player }: { rows: EpisodeRow[]; player: string }) {
  const { reviews, reviewed, total, isStopped, stop } = useHabits(rows, player);
  if (total === 0) return <NothingCounts />;
  return (
    <div className="batch-page">
      {reviewed < total && (
        <div className="row" data-testid="review-progress">
          <span>
            {isStopped ? "Stopped at" : "Reviewed"} {numeral(reviewed)} of {counted(total, "episode")}
          </span>
          <progress className="grow" aria-label="Reviewing" value={reviewed / total} />
          <button className="button" onClick={() => stop(!isStopped)}>
            {isStopped ? "Carry on" : "Cancel"}
          </button>
        </div>
      )}
      {reviews.map((review) => (
        <HabitList key={variantOf(review)} review={review} isWhole={reviewed === total} />
      ))}
      <p className="muted">
        {HABITS_CAVEAT}
        {total < rows.length &&
          ` Left out: ${counted(rows.length - total, "episode")} not verified, cut short or a what-if.`}
      </p>
    </div>
  );
}

function HabitList({ review, isWhole }: { review: PlayerReview; isWhole: boolean }) {
  const { player, episodes, habits, unit } = review;
  return (
    <section className="verdict" aria-label={variantOf(review)}>
      <header>
        <p className="eyebrow">
          <Quoted text={variantOf(review)} /> · {counted(episodes, "episode")}
        </p>
        <h2>
          What costs <Quoted text={player} /> most{isWhole ? "" : ", so far"}
        </h2>
      </header>
      {review.fallbackShare > 0 && <p className="callout warning-callout">{lostTurnsText(review)}</p>}
      {habits.length === 0 ? (
        <p>{NO_HABITS}</p>
      ) : (
        <div>
          <p className="habits-key muted">
            <span>{capitalised(unit)} to gain, an episode</span>
            <span>A bar an episode, for what it cost there</span>
          </p>
          <ol className="habits" aria-label={`Habits, by ${unit} an episode`}>
            {habits.map((habit) => (
              <HabitRow key={habit.kind} habit={habit} review={review} />
            ))}
          </ol>
        </div>
      )}
    </section>
  );
}

function HabitRow({ habit, review }: { habit: Habit; review: PlayerReview }) {
  const id = `${review.game}/${review.variant}/${habit.kind}`;
  const isDearest = habit === review.habits[0];
  const open = useBatch((state) => (state.habit === null ? isDearest : state.habit === id));
  const tallest = Math.max(...review.habits.map(({ gains }) => gains[0]));
  const places = habit.places.filter(({ episodes }) => episodes > 1).slice(0, PLACES_SHOWN);
  return (
    <li>
      <button aria-expanded={open} onClick={() => changeTable({ habit: open ? "none" : id })}>
        <ChevronRight size={15} aria-hidden />
        <b className="worth">+{worthText(habit)}</b>
        <span>
          <b>{habit.label}</b>
          <span className="muted">{frequencyText(habit, review)}</span>
        </span>
        <EpisodeBars gains={habit.gains} episodes={review.episodes} tallest={tallest} />
      </button>
      {open && (
        <div className="stack">
          <ol className="examples" aria-label="Examples">
            {habit.examples.map((example) => (
              <ExampleRow key={example.file} example={example} />
            ))}
          </ol>
          {places.length > 0 && (
            <ol className="stack tight" aria-label="Where it recurs">
              {places.map((place) => (
                <li key={`${place.map} ${place.ref}`}>
                  <button
                    className="link"
                    title="Try its best example"
                    onClick={() => tryOut(place.examples[0])}
                  >
                    {capitalised(place.label)} on {place.map}
                  </button>
                  <span className="muted">: {recurrenceText(place, review)}</span>
                </li>
              ))}
            </ol>
          )}
        </div>
      )}
    </li>
  );
}

const tryOut = ({ file, seat, tick, ref, edits }: Example) =>
  openEpisode(file, { tick, selection: ref, edits, panel: "what-if" }, { seat });

function ExampleRow({ example }: { example: Example }) {
  const { file, gain, text } = example;
  return (
    <li>
      <b className="good gain">{signed(gain, Number.isInteger(gain) ? 0 : 1)}</b>
      <p>
        <Quoted text={text} />
        <span className="muted clipped">
          <Quoted text={shortName(file)} />
        </span>
      </p>
      <button className="button" onClick={() => tryOut(example)}>
        Try it
      </button>
    </li>
  );
}
