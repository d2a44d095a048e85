import { ChevronRight } from "lucide-react";
import { boundsText } from "../../../engine/analysis/interval.ts";
import type { Example, PlayerReview } from "../../../engine/report/tactics/player-review.ts";
import {
  choiceText,
  habitText,
  hasAdvice,
  lostTurnsText,
  MINOR_TACTICS,
  noBestText,
  OBEDIENCE,
} from "../../../engine/report/tactics/text.ts";
import type { EpisodeRow } from "../../../engine/report/rows/row.ts";
import { capitalised } from "../../../engine/text/phrases.ts";
import { counted, numeral, signed } from "../../../engine/text/prose.ts";
import { useTactics } from "../../app/batch/tactics.ts";
import { openEpisode } from "../../app/batch/open-episode.ts";
import { playersIn, useChosenRows, variantOf } from "../../app/batch/rows.ts";
import { changeTable, filterTable, isScanned, shortName, useBatch } from "../../app/batch/table.ts";
import { CopyButton } from "../../ui/CopyButton.tsx";
import { Clipped, Quoted } from "../../ui/labels.tsx";
import { NoMatch, NothingCounts, PlayerQuestion, StillReading } from "./empty.tsx";
import { Estimate, SeedBars } from "./pictures.tsx";

/** The tactics that would help the chosen player. */
export function Habits() {
  const player = useBatch((state) => state.player);
  const scanned = useBatch(isScanned);
  const { whole } = useChosenRows();
  if (!player) return <WhoseHabits />;
  if (!scanned) return <StillReading />;
  return whole.length === 0 ? <NoMatch /> : <Review key={player} rows={whole} player={player} />;
}

function WhoseHabits() {
  return (
    <PlayerQuestion
      title="What should your prompt say?"
      text="Choose a player. Their episodes are played again with each tactic, to find the sentences that would gain them most."
      players={useBatch(playersIn)}
      onChoose={(player) => filterTable({ player })}
    />
  );
}

function Review({ rows, player }: { rows: EpisodeRow[]; player: string }) {
  const { reviews, reviewed, total, isStopped, stop } = useTactics(rows, player);
  if (total === 0) return <NothingCounts />;
  return (
    <div className="stack batch-page">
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
        <Advice key={`${variantOf(review)} ${review.player}`} review={review} isWhole={reviewed === total} />
      ))}
      <p className="muted">
        {reviews.some(hasAdvice) && OBEDIENCE}
        {total < rows.length &&
          ` Left out: ${counted(rows.length - total, "episode")} not verified, cut short or a what-if.`}
      </p>
    </div>
  );
}

function Advice({ review, isWhole }: { review: PlayerReview; isWhole: boolean }) {
  const { player, episodes, tactics, best, unit } = review;
  return (
    <section className="stack answer" aria-label={variantOf(review)}>
      <header>
        <p className="eyebrow">
          <Quoted text={variantOf(review)} /> · {counted(episodes, "episode")}
          {!isWhole && " so far"}
        </p>
        <h2>
          {best ? (
            <>
              {best.tactics.length === 1 ? "One rule" : `These ${best.tactics.length} rules`} would gain{" "}
              {best.gain.mean.toFixed(1)} {unit} an episode for <Quoted text={player} />
            </>
          ) : (
            <>
              What would help <Quoted text={player} />?
            </>
          )}
        </h2>
      </header>
      {review.fallbackShare > 0 && <p className="callout warning-callout">{lostTurnsText(review)}</p>}
      {best ? (
        <figure className="prompt-text">
          <figcaption>
            <span className="muted">{choiceText(review, best)}</span>
            <CopyButton label="Copy for your prompt" text={() => best.prompt} primary />
          </figcaption>
          <pre data-testid="prompt">{best.prompt}</pre>
        </figure>
      ) : (
        isWhole && <p>{noBestText(review)}</p>
      )}
      {tactics.length > 0 && (
        <div>
          <p className="habits-key muted">
            <span>Each tactic alone</span>
            <span>{capitalised(unit)} gained, with the 95% interval</span>
          </p>
          <ol className="habits" aria-label={`Tactics, by ${unit} an episode`}>
            {tactics.map(({ id }, rank) => (
              <TacticRow key={id} rank={rank} review={review} />
            ))}
          </ol>
        </div>
      )}
      {review.minorExamples.length > 0 && (
        <div className="stack tight">
          <p className="muted">{MINOR_TACTICS}</p>
          <ol className="examples" aria-label="The prompt's other rules">
            {review.minorExamples.map((example) => (
              <ExampleRow key={example.title} title={example.title} example={example} />
            ))}
          </ol>
        </div>
      )}
      {review.glossary
        .filter((meaning) => !best?.prompt.includes(meaning))
        .map((meaning) => (
          <p key={meaning} className="muted">
            {meaning}
          </p>
        ))}
    </section>
  );
}

function TacticRow({ rank, review }: { rank: number; review: PlayerReview }) {
  const [{ id, title, text, gain }, habit] = [review.tactics[rank], review.habits[rank]];
  const key = `${review.game}/${review.variant}/${id}`;
  const open = useBatch((state) => (state.habit === null ? rank === 0 : state.habit === key));
  const most = Math.max(...review.tactics.map(({ gain }) => gain.high));
  return (
    <li>
      <button aria-expanded={open} onClick={() => changeTable({ habit: open ? "none" : key })}>
        <ChevronRight size={15} aria-hidden />
        <b className="worth">{signed(gain.mean, 1)}</b>
        <span>
          <b>{title}</b>
          <span className="muted">{text}</span>
        </span>
        <Estimate mean={gain.mean} interval={gain} scale={[0, most]} />
      </button>
      {open && (
        <div className="stack">
          <SeedBars differences={habit.gains.toReversed()} label="What it gains or loses in each episode" />
          <p className="muted">
            A bar an episode. {habitText(habit)} The 95% interval is {boundsText(gain)}. Play it as{" "}
            <code>POLICY+{id}</code>.
          </p>
          <ol className="examples" aria-label="Examples">
            {habit.examples.map((example) => (
              <ExampleRow key={example.file} example={example} />
            ))}
          </ol>
        </div>
      )}
    </li>
  );
}

const tryOut = ({ file, seat, tick, ref, edits }: Example) =>
  openEpisode(file, { tick, selection: ref, edits, panel: "what-if", layout: "split" }, { seat });

function ExampleRow({ title, example }: { title?: string; example: Example }) {
  const { file, gain, text } = example;
  return (
    <li>
      <b className="good gain">{signed(gain, Number.isInteger(gain) ? 0 : 1)}</b>
      <p>
        {title && <b>{title}. </b>}
        <Quoted text={text} />
        <Clipped text={shortName(file)} className="muted" />
      </p>
      <button className="button" data-once onClick={() => tryOut(example)}>
        Watch it
      </button>
    </li>
  );
}
