/** Walks ticks of both games, and holds every view of a fact against every other. Each is read as a user would read it. */
import { scaleLinear } from "d3-scale";
import { countBy, isEqual, range, sum, uniq } from "es-toolkit";
import { describe, expect, test, vi } from "vitest";
import { scoresAt } from "../../../engine/analysis/scores.ts";
import { isLive } from "../../../engine/core/findings.ts";
import { cellRef } from "../../../engine/games/flatland/refs.ts";
import { CELL_COUNT } from "../../../engine/games/flatland/rules/grid.ts";
import { CROWDED } from "../../../engine/games/gridlock/testing/episodes.ts";
import { INITIAL_VIEW } from "../../../engine/input/view.ts";
import { momentMarkdown } from "../../../engine/report/episode/moment.ts";
import { rowOf } from "../../../engine/report/rows/row.ts";
import { plainText } from "../../../engine/text/prose.ts";
import { DEADLOCK, staged } from "../../board/testing/draw-targets.ts";
import { PALETTES, seatColour } from "../../ui/theme/palette.ts";
import { drawSeries, figuresAt } from "./diagrams/curves.ts";
import { imprintOf } from "./share/imprint.ts";
import { describeTick } from "./timeline/describe-tick.ts";
import { drawOverview, graphsOf, valueScale } from "./timeline/overview.ts";

// It asks the browser for its theme as it loads.
vi.mock("../../ui/theme/preferences.ts", () => ({}));

const SEATS = range(4);
const palette = PALETTES.dark;
const numbersIn = (text) => (text.replaceAll("−", "-").match(/-?\d+(\.\d+)?/g) ?? []).map(Number);
const stateOf = (base, changes) => ({ ...INITIAL_VIEW, base, other: null, versus: null, ...changes });

/** A canvas that lists, by colour, the corners of the lines stroked on it and the boxes filled. */
function notingSurface(width, height) {
  const [lines, boxes] = [{}, {}];
  let path = [];
  const pen = {
    beginPath: () => (path = []),
    lineTo: (...point) => path.push(point),
    stroke: () => (lines[pen.strokeStyle] = path),
    fillRect: (...box) => (boxes[pen.fillStyle] ??= []).push(box),
    createLinearGradient: () => ({ addColorStop() {} }),
  };
  const context = new Proxy(pen, { get: (_, name) => pen[name] ?? (() => {}) });
  return { surface: { context, palette, width, height }, lines, boxes };
}

/** Everything that the page and the command show of one tick. */
function viewsAt({ replay, draw }, cursor, tick) {
  const { explainer, rules } = replay;
  const view = replay.viewAt(cursor, tick);
  const { simulation } = view;
  const x = scaleLinear([tick - 8, tick + 8], [0, 160]);
  const heightAt = (points) => points.findLast(([left]) => left === x(tick))[1];
  const coloursOf = (lines, alone) =>
    lines.length > 1 ? SEATS.map((seat) => seatColour(palette, seat)) : [alone];
  const series = (id) => explainer.series().find((each) => each.id === id);
  return {
    simulation,
    board: (selection = null) => draw(tick, { selection }),
    inspect: (ref) => explainer.inspect(simulation, ref),
    status: (ref) => plainText(explainer.inspect(simulation, ref).status),
    command: (ref = null) => momentMarkdown(replay, cursor, ref),
    chips: explainer.dashboard.chips(tick).flat(),
    scoreboard: scoresAt(replay, tick, view),
    caption: imprintOf(stateOf(replay), replay, tick, view),
    timelineTip: describeTick(replay, [], tick, -1, false).split(" · ").slice(2),
    seriesTip: (id) => numbersIn(figuresAt(series(id), replay.episode, tick)),
    seriesLine(id) {
      const { surface, lines } = notingSurface(160, 100);
      drawSeries({ ...surface, x }, scaleLinear(), series(id), false);
      return coloursOf(series(id).lines, palette.text).map((colour) => heightAt(lines[colour]));
    },
    timelineLine() {
      const { surface, lines } = notingSurface(160, 50);
      drawOverview(surface, x, { replay, compared: null, turns: [], flag: null, you: null, scanning: null });
      const y = valueScale(graphsOf(replay), 50);
      const read = (colour) => Math.round(4 * y.invert(heightAt(lines[colour]))) / 4 + 0;
      return coloursOf(rules.cooperative ? [0] : SEATS, palette.good).map(read);
    },
  };
}

/** Calls `visit` at every `stride`th tick and round each edge of the worst incidents. Gives the facts on which views differ. */
function walk(stage, stride, visit) {
  const { replay } = stage;
  const edges = replay.incidents
    .filter(({ kind }) => replay.rules.incidentKinds[kind].severity === "severe")
    .slice(0, 4)
    .flatMap(({ startTick, endTick }) => [startTick - 1, startTick, startTick + 1, endTick ?? 0]);
  const cursor = replay.cursor();
  const disagreements = [];
  for (const tick of uniq([...range(0, replay.ticks, stride), ...edges, replay.ticks])) {
    const agree = (fact, views) => {
      const [first, ...rest] = Object.values(views);
      if (rest.some((told) => !isEqual(told, first))) disagreements.push({ tick, fact, views });
    };
    visit(viewsAt(stage, cursor, tick), agree, tick);
  }
  return disagreements.slice(0, 3);
}

/** From the most telling down: a chip has room for one. */
const TRAIN_STATES = [
  ["deadlocked", /^in a deadlock/i],
  ["broken", /broken down/i],
  ["held", /held|parked|no route|by its order/i],
  ["trapped", /behind a deadlock/i],
  ["blocked", /blocked|refused|to clear its platform/i],
];
const statesIn = (words) => TRAIN_STATES.filter(([, pattern]) => pattern.test(words)).map(([state]) => state);

describe("Flatland", () => {
  const seen = new Set();
  test.each([
    DEADLOCK,
    { seed: 41n, seats: ["yielder+free-exit", "timetable", "yielder+free-exit", "timetable"] },
    { seed: 338n, seats: Array(4).fill("yielder") },
  ])("every view agrees, on seed $seed", async (options) => {
    const stage = await staged("flatland", { ...options, settings: { maxTicks: "260" } });
    const { replay } = stage;
    const deadlocks = replay.incidents.filter(({ kind }) => kind === "deadlock");
    const disagreements = walk(stage, 5, (views, agree, tick) => {
      const { marks, drawing } = views.board();
      const listed = views.command().split("\n");
      const blocked = [0, 0, 0, 0];
      for (const { ref, title } of views.chips) {
        const { seat, status } = views.inspect(ref);
        const states = statesIn(plainText(status));
        const command = listed.find((line) => line.startsWith("- ") && line.split(": ")[0].includes(ref));
        agree(`${ref}'s state`, { inspect: states, command: statesIn(command.split(": ")[1]) });
        agree(`${ref}'s chip`, { inspect: states.slice(0, 1), chip: statesIn(title.slice(5)) });
        const markOf = (kind) => marks.find(({ key }) => key?.startsWith(`${kind} ${ref.slice(1) - 1} `));
        const at = markOf("number") ? drawing.locate(ref) : null;
        const body =
          markOf("waiting") ?? marks.find(({ kind, x, y }) => kind === "train" && x === at?.x && y === at?.y);
        if (body)
          agree(`${ref} on the board`, {
            inspect: states.toSorted(),
            board: body.key
              .split(" ")
              .slice(3, 5)
              .filter((word) => word !== "null")
              .sort(),
          });
        if (body) seen.add(states.join(" "));
        if (states.some((state) => /locked|trapped/.test(state))) blocked[seat]++;
      }
      agree("blocked trains", {
        inspect: blocked,
        tooltip: views.seriesTip("blocked"),
        line: views.seriesLine("blocked"),
      });

      if (tick % 50 === 0) {
        const blots = (layers) => stage.draw(tick, { layers }).marks.length;
        const blockedHere = (ref) => plainText(views.inspect(ref).sections[0].facts.at(-1).value);
        const cells = range(CELL_COUNT).map(cellRef).filter(views.inspect);
        agree("cells where trains were blocked", {
          board: blots(["blocking"]) - blots([]),
          inspect: cells.filter((ref) => !blockedHere(ref).startsWith("never")).length,
        });
      }

      const cards = marks
        .filter(({ key }) => key?.includes("Deadlock since"))
        .map(({ key }) => numbersIn(key.split("since")[1])[0]);
      const locked = views.chips.filter(({ look }) => look === "locked").map(({ ref }) => ref);
      const holding = (ref) => deadlocks.findLast((each) => isLive(each, tick) && each.units.includes(ref));
      const starts = uniq(locked.map((ref) => holding(ref)?.startTick));
      agree("a card's deadlock", {
        board: cards,
        incidents: cards.filter((start) => starts.includes(start)),
      });
      for (const { units, members } of deadlocks.filter(({ startTick }) => startTick === tick)) {
        const founders = units.filter((unit) =>
          members.some((each) => each.unit === unit && each.joinedTick === tick),
        );
        agree("who closes a deadlock", {
          incident: founders,
          chips: founders.filter((unit) => locked.includes(unit)),
        });
        agree("that it is news", { incident: true, caption: /T\d\d deadlock/.test(views.caption.news) });
      }
      if (/T\d\d deadlock/.test(views.caption.news)) {
        const named = views.caption.news.match(/T\d\d/g);
        agree("the caption's deadlock", { caption: named, incidents: named.filter(holding) });
      }
      if (deadlocks.some(({ startTick, endTick }) => tick === endTick && tick < startTick + 20))
        seen.add("freed while still news");

      agree("trains on time", {
        scoreboard: views.scoreboard.shared.value,
        chips: views.chips.filter(({ title }) => title.endsWith("on time")).length,
        inspect: sum(SEATS.map((seat) => numbersIn(views.status(`seat:${seat}`))[2])),
        command:
          listed
            .filter((line) => line.endsWith(": Arrived on time"))
            .join()
            .match(/T\d\d/g)?.length ?? 0,
        caption: numbersIn(views.caption.scores[0].text)[0],
        timelineTip: numbersIn(views.timelineTip[0])[0],
        timelineLine: views.timelineLine()[0],
        seriesTip: sum(views.seriesTip("onTime")),
        seriesLine: sum(views.seriesLine("onTime")),
        ...(tick === replay.ticks && {
          table: rowOf("", replay).result,
          endCard: numbersIn(plainText(replay.explainer.postMortem().headline))[0],
        }),
      });
      agree("scores", {
        scoreboard: views.scoreboard.seats.map(({ score }) => score),
        line: views.seriesLine("score"),
      });
    });
    expect(disagreements).toEqual([]);
  });

  test("the walks met every state, a broken train behind a deadlock, and a short deadlock", () => {
    expect([...seen]).toEqual(
      expect.arrayContaining([
        ...TRAIN_STATES.map(([state]) => state),
        "broken trapped",
        "freed while still news",
      ]),
    );
  });
});

describe("Gridlock", async () => {
  const settings = Object.fromEntries(Object.entries(CROWDED).map(([key, value]) => [key, String(value)]));
  const stage = await staged("gridlock", {
    seed: 1n,
    seats: ["beeline", "beeline", "dispatcher", "beeline"],
    settings,
  });
  const { replay } = stage;
  const { fleetSize } = replay.episode.config;
  const lanes = range(288).map((lane) => `lane:${lane}`);

  test("every view agrees", () => {
    let queues = 0;
    const disagreements = walk(stage, 101, (views, agree, tick) => {
      const fleets = SEATS.map((seat) => views.inspect(`seat:${seat}`));
      const [parcels, onRoad] = [0, 1].map((index) =>
        fleets.map(({ status }) => numbersIn(plainText(status))[index]),
      );
      agree("parcels", {
        inspect: parcels,
        scoreboard: views.scoreboard.seats.map(({ score }) => score),
        caption: views.caption.scores.map(({ text }) => Number(text)),
        tooltip: views.seriesTip("delivered"),
        line: views.seriesLine("delivered"),
        ...(tick === replay.ticks && { table: rowOf("", replay).scores }),
      });
      const leads = parcels.map((count) => count - sum(parcels) / 4);
      agree("leads", { scoreboard: leads, line: views.timelineLine() });
      agree("leads, rounded", {
        scoreboard: leads.map((lead) => +lead.toFixed(1)),
        tooltip: numbersIn(views.timelineTip[0]),
      });
      agree("the jam index", {
        scoreboard: [views.scoreboard.shared.value],
        tooltip: numbersIn(views.timelineTip[1]),
        line: views.seriesLine("jam-index"),
      });

      const { marks } = views.board();
      const yards = marks.filter(({ kind }) => kind === "yard").map(({ key }) => numbersIn(key));
      agree("vans on the road", {
        inspect: onRoad,
        board: yards.map(([, docked]) => fleetSize - docked),
        line: views.seriesLine("on-road"),
      });
      agree("backlogs", {
        inspect: fleets.map(({ sections }) => numbersIn(plainText(sections[0].facts[2].value))[0]),
        board: yards.map(([, , backlog]) => backlog),
        line: views.seriesLine("backlog"),
      });
      const heldVans =
        views
          .command()
          .split("\n")
          .filter((line) => line.includes(": Held by"))
          .join()
          .match(/\d+/g) ?? [];
      const held = countBy(heldVans, (van) => Math.floor(van / fleetSize));
      agree("held vans", { command: SEATS.map((seat) => held[seat] ?? 0), line: views.seriesLine("held") });

      const full = lanes.filter((ref) => views.status(ref).startsWith("Full"));
      agree("full lanes", { inspect: [full.length], line: views.seriesLine("full-lanes") });
      for (const ref of full.filter((_, index) => index % 2 === 0)) {
        const { why, sections } = views.inspect(ref);
        if (!why?.queue || !why.queue.places.some((place) => place.ref === ref)) continue;
        queues++;
        const { places, origin } = why.queue;
        const van = sections[0].facts.at(-1).value[0].ref;
        const originIn = (text) => /The queue began in .*? at tick \d+/.exec(text)?.[0];
        agree("a queue's origin", {
          lane: originIn(plainText(origin)),
          van: originIn(plainText(views.inspect(van).why.queue.origin)),
          strips: `The queue began in ${places[0].label} at tick ${places[0].startTick}`,
          command: originIn(views.command(van)),
        });
        const { marks, drawing } = views.board(van);
        const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
        const numbers = marks.filter(({ kind }) => kind === "filling");
        agree("a queue's order", {
          strips: places.map(({ label }) => label),
          command: [...views.command(ref).matchAll(/^\d+\. (\S+) at tick \d+: /gm)].map(([, label]) => label),
          board: numbers.map(({ key, ...at }) => {
            const place = places[numbersIn(key)[0] - 1];
            return distance(at, drawing.locate(place.ref)) < 45 && place.label;
          }),
        });
      }
    });
    expect(disagreements).toEqual([]);
    expect(queues).toBeGreaterThan(5);
  });

  test("a series' line covers every tick under each pixel", () => {
    const x = scaleLinear([0, replay.ticks], [0, 70]);
    for (const series of replay.explainer.series()) {
      const { surface, boxes } = notingSurface(70, 100);
      drawSeries({ ...surface, x }, scaleLinear([0, 1], [0, -1]), series, false);
      series.lines.forEach((line, seat) => {
        const drawn = boxes[series.lines.length > 1 ? seatColour(palette, seat) : palette.text];
        const isCovered = (value, tick) =>
          drawn.some(
            ([left, top, , height]) =>
              Math.abs(left + 0.5 - x(tick)) < 0.51 && top <= -value && -value <= top + height,
          );
        expect([...line].filter((value, tick) => !isCovered(value, tick))).toEqual([]);
      });
    }
  });
});
