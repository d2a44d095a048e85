import { groupBy } from "es-toolkit";
import { wholeConclusion, type Inspection, type Queue, type Why } from "../../core/explainer.ts";
import type { Cursor } from "../../core/game.ts";
import type { Replay } from "../../core/replay.ts";
import { bullets, markdown, numbered, paragraphs, section } from "../../text/markdown.ts";
import { shares } from "../../text/phrases.ts";
import { prose, type Ref } from "../../text/prose.ts";
import { preamble } from "./preamble.ts";

/** What every unit is doing at the cursor's tick or, with `ref`, all that is known of one thing. */
export function momentMarkdown(replay: Replay, { tick, simulation }: Cursor, ref: Ref | null): string {
  const { rules, explainer, episode } = replay;
  const when = `tick ${tick}, turn ${replay.turnAt(tick)}`;
  const inspection = ref && explainer.inspect(simulation, ref);
  if (inspection) return paragraphs(preamble(replay), inspectionMarkdown(replay, inspection, when, tick));

  const units = rules.reasons(simulation).flatMap(({ id }) => {
    const inspection = explainer.inspect(simulation, id);
    return inspection ? { id, ...inspection } : [];
  });
  const fleets = episode.seats.map(({ alias }, seat) => {
    const own = units.filter((unit) => unit.seat === seat);
    return `${markdown(alias)} has ${own.at(0)?.id} to ${own.at(-1)?.id}.`;
  });
  const byCause = groupBy(units, ({ why }) => markdown((why && wholeConclusion(why)) ?? ""));
  const lists = Object.entries(byCause)
    .sort(([a], [b]) => Number(a !== "") - Number(b !== ""))
    .map(([cause, held]) => paragraphs(cause, statusList(held)));
  return paragraphs(
    preamble(replay),
    section(`Every ${rules.unitNoun} at ${when}`, fleets.join(" ")),
    ...lists,
  );
}

/** Units that are doing the same thing share a line: a city has hundreds. */
function statusList(units: (Inspection & { id: Ref })[]): string {
  const groups = Object.entries(groupBy(units, ({ status }) => markdown(status)));
  return bullets(groups.map(([status, alike]) => `${alike.map(({ id }) => id).join(", ")}: ${status}`));
}

function inspectionMarkdown(
  replay: Replay,
  { title, status, why, sections, history }: Inspection,
  when: string,
  tick: number,
): string {
  const story = history
    .filter((entry) => entry.tick <= tick)
    .map((entry) => `Tick ${entry.tick}: ${markdown(entry.textAt(tick))}`);
  return paragraphs(
    section(`${markdown(title)} at ${when}`, markdown(status)),
    section("Why", why ? whyMarkdown(why) : ""),
    section("The queue, in the order in which it filled", why?.queue ? queueMarkdown(replay, why.queue) : ""),
    ...sections.map(({ title, facts = [], lines = [] }) => {
      const labelled = facts.map(({ label, value }) => `${markdown(label)}: ${markdown(value)}`);
      return section(markdown(title), bullets([...labelled, ...lines.map(markdown)]));
    }),
    section("So far", bullets(story)),
  );
}

const queueMarkdown = ({ episode }: Replay, { places }: Queue): string =>
  numbered(
    places.map(({ label, startTick, unitsBySeat }) =>
      markdown(prose`${label} at tick ${startTick}: ${shares(episode, unitsBySeat)}`),
    ),
  );

const whyMarkdown = (why: Why): string =>
  paragraphs(
    numbered(why.steps.map(markdown)),
    markdown(wholeConclusion(why) ?? ""),
    why.began && !why.queue ? `This began at tick ${why.began.tick}.` : "",
  );
