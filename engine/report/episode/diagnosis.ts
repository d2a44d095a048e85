import { sumBy } from "es-toolkit";
import type { Fallback } from "../../analysis/fallbacks.ts";
import type { Incident, IncidentKind } from "../../core/findings.ts";
import { shownPlayer } from "../../core/handovers.ts";
import type { Replay } from "../../core/replay.ts";
import { seatsAmong, type Whose } from "../../core/seats.ts";
import { bullets, markdown, numbered, paragraphs, section, table } from "../../text/markdown.ts";
import { counted, listOf, type Prose } from "../../text/prose.ts";
import type { Review } from "../../core/review.ts";
import { causesBySeat } from "../rows/ledger.ts";
import { preamble } from "./preamble.ts";
import { lessonsMarkdown, marginsMarkdown } from "./review.ts";

const [MOST_LESSONS, MOST_INCIDENTS] = [3, 8];
const SEVERITIES: IncidentKind["severity"][] = ["severe", "warning", "failure"];

/** The post-mortem, short enough to paste into a prompt or an issue. `seat` is whom the review advises. */
export function diagnosisMarkdown(replay: Replay, review?: Review, seat: Whose = null): string {
  const aliases = seatsAmong(seat).map((one) => replay.episode.seats[one].alias);
  const whose = seat === null ? "" : `, with lessons for ${markdown(listOf(aliases))} alone`;
  const { headline, outcome, causes, failures, unavoidable = [] } = replay.explainer.postMortem();

  return paragraphs(
    preamble(replay),
    `**${markdown(headline)}**`,
    section(`What mattered most${whose}`, review ? matteredMarkdown(review) : ""),
    section("The result", paragraphs(outcome.map(markdown).join(" "), seatTable(replay))),
    section("Where the time went", numbered(causes.map(titled))),
    section("Failures", bullets(failures.map(markdown))),
    section("Incidents", incidentList(replay)),
    section(`Where the ${replay.rules.unitNoun}-ticks went`, ledgerTable(replay)),
    section("What no decision can change", bullets(unavoidable.map(titled))),
  );
}

const titled = ({ title, text }: { title: Prose; text: Prose }) =>
  `**${markdown(title)}.** ${markdown(text)}`;

/** A team's hindsight is left out: it takes most of the review's time, and no prompt can act on it. */
function matteredMarkdown(review: Review): string {
  const lessons = lessonsMarkdown(review.lessons.slice(0, MOST_LESSONS));
  const notes = review.notes.map(markdown);
  if (review.kind === "team") return paragraphs(lessons, ...notes.slice(0, 1));
  return paragraphs(lessons, markdown(review.headline), marginsMarkdown(review), ...notes);
}

function seatTable({ episode, result, diverged }: Replay): string {
  return table(
    ["Seat", "Player", diverged ? "Recorded score" : "Score"],
    episode.seats.map(({ alias, name }, seat) => [
      alias,
      shownPlayer(episode, seat) || name,
      result?.scores[seat] ?? "not recorded",
    ]),
  );
}

function incidentList({ incidents, rules, explainer, findings }: Replay): string {
  const span = ({ startTick, endTick }: Incident) => (endTick ?? findings.through) - startTick;
  const longest = (severity: IncidentKind["severity"]) =>
    incidents
      .filter(({ kind }) => rules.incidentKinds[kind].severity === severity)
      .sort((a, b) => span(b) - span(a));
  const notable = SEVERITIES.flatMap(longest);
  const worst = (notable.length > 0 ? notable : longest("minor")).slice(0, MOST_INCIDENTS);

  const lines = worst
    .sort((a, b) => a.startTick - b.startTick)
    .map((incident) => {
      const { startTick, endTick } = incident;
      const when = endTick === null ? `From tick ${startTick}` : `Ticks ${startTick} to ${endTick}`;
      return `${when}: ${markdown(explainer.describeIncident(incident).title)}`;
    });
  const counts = Object.entries(rules.incidentKinds).flatMap(([id, { label }]) => {
    const alike = incidents.filter(({ kind }) => kind === id);
    return alike.length > 0 ? countText(label.toLowerCase(), alike) : [];
  });
  const total = lines.length < incidents.length ? `In all: ${markdown(listOf(counts))}.` : "";
  return paragraphs(bullets(lines), total);
}

const isFallback = (incident: Incident): incident is Fallback => incident.kind === "fallback";

/** One fallback incident can span many turns, and it is turns that the failures count. */
function countText(noun: string, alike: Incident[]): string {
  const turns = sumBy(alike.filter(isFallback), ({ firstTurn, lastTurn }) => lastTurn - firstTurn + 1);
  if (turns > 0) return counted(turns, "fallback turn");
  return counted(alike.length, noun, noun.endsWith("ch") ? `${noun}es` : `${noun}s`);
}

function ledgerTable({ ledger, rules, episode }: Replay): string {
  const seats = causesBySeat(ledger);
  const rows = rules.causes
    .filter(({ id }) => seats.some((causes) => id in causes))
    .map(({ id, label }) => [label, ...seats.map((causes) => causes[id] ?? 0)]);
  return table(["Cause", ...episode.seats.map(({ alias }) => alias)], rows);
}
