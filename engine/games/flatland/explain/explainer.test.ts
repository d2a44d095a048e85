import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { openReplay } from "../../../open.ts";
import { corpusBytes, hasCorpus } from "../../../testing/corpus.ts";
import { plainText } from "../../../text/prose.ts";
import { makeDirective } from "../format/directive.ts";
import { flatlandCodec as codec } from "../format/pack.ts";
import { parseRef } from "../refs.ts";
import { Reason } from "../rules/state.ts";
import { trainIndex } from "../rules/trains.ts";
import { anyEpisode, certification, fork, open, record } from "../testing/episodes.ts";

describe("seed 42", () => {
  const replay = open(certification());
  const { explainer } = replay;
  const inspect = (tick, ref) => explainer.inspect(replay.cursor().seek(tick), ref);

  test("the post-mortem gives the result, and most ticks to the deadlock", () => {
    const { headline, verdict, causes, failures } = explainer.postMortem();
    expect([plainText(headline), verdict, failures]).toEqual([
      "15 of 24 trains on time, exactly par.",
      "good",
      [],
    ]);
    expect([plainText(causes[0].title), causes[0].tick]).toEqual([
      "T21 and T23 deadlock in section J2–J6, joined later by T16",
      86,
    ]);
  });

  test("a stopped train's blockers lead round the cycle, and back to where it began", () => {
    const { steps, detail, began } = inspect(122, "T21").why;
    expect(steps.map(plainText)).toEqual([
      "T21 is refused by the interlock: T16 is coming the other way in section J2–J6.",
      "T16 is blocked: T23 stands in its next cell, at (9,5) in section J2–J6.",
      "T23 is blocked: T21 stands in its next cell, at J6.",
    ]);
    // T21 has a free exit, but taking it gains no train.
    expect(plainText(detail)).toMatch(/^T21 and T23 closed the cycle.* T16 joined later, at tick 97\.$/);
    expect(began.tick).toBe(84);
  });

  test("a section says who holds it and whom it refuses", () => {
    const { status, sections } = inspect(122, "section:5");
    expect(plainText(status)).toBe("Held by T16 and T23 towards J6");
    expect(sections.at(-1).lines.map(plainText)).toEqual([
      "T21, for 35 ticks: T16 was coming the other way.",
    ]);
  });

  test("the projected arrival of a train that nothing holds up comes true", () => {
    const { id, total } = replay.ledger.find(({ total, causes }) => causes.notDue + causes.running === total);
    const projection = inspect(0, id).sections[1].facts.at(-1).value;
    expect(plainText(projection)).toContain(`arrives at tick ${total},`);
  });

  test("a link rebuilds the views that the file holds", () => {
    const fromLink = open(codec.unpack(codec.pack(replay.episode, { talk: true })));
    expect(JSON.stringify(fromLink.explainer.turn(9))).toBe(JSON.stringify(explainer.turn(9)));
  });

  test("breakpoints hit where the log says", () => {
    const cursor = replay.cursor();
    const hits = (id, ref) => {
      const holds = explainer.breakpoints.find((breakpoint) => breakpoint.id === id).test(ref);
      return [...Array(replay.ticks + 1).keys()].filter((tick) => holds(cursor.seek(tick)).length > 0);
    };
    const logged = (kind, ref) =>
      explainer.log().flatMap((entry) => (entry.kind === kind && entry.refs[0] === ref ? entry.tick : []));
    expect(hits("stalls", "T21")).toEqual(logged("blocked", "T21"));
    expect(hits("arrives", "T05")).toEqual(logged("arrive", "T05"));
    // It is repaired at tick 61, with a tick of its cell still to cross.
    expect(hits("resumes", "T13")).toEqual([62]);
  });

  test.each(["T25", "T00", "seat:4", "cell:0,0", "cell:30,1", "section:38", "station:S1", "lane:3", ""])(
    "%j names nothing",
    (ref) => expect(inspect(0, ref)).toBeNull(),
  );

  test("after a failed check, nothing is said of later ticks, nor of our own result", () => {
    const episode = structuredClone(replay.episode);
    episode.hashes[2 * 100]++;
    const diverged = open(episode).explainer;
    expect(diverged.postMortem().verdict).toBe("neutral");
    expect(plainText(diverged.postMortem().headline)).toMatch(/^By tick 99, \d+ of 24 trains had arrived/);
    expect(
      Math.max(...[...diverged.log(), ...diverged.dashboard.feed()].map(({ tick }) => tick)),
    ).toBeLessThan(100);
    expect(diverged.turn(20)[0].decisions.map(({ result }) => result)).toEqual(Array(6).fill(null));
    expect(diverged.turn(20)[0]).toMatchObject({
      source: "scripted",
      view: explainer.turn(20)[0].view,
      result: [],
    });
  });

  test("a file that differs only in its results is explained in full, and the seat is named", () => {
    const episode = structuredClone(replay.episode);
    episode.results.scores[1] = 19194;
    const diverged = open(episode);
    expect(diverged.verification.mismatch.message).toBe(
      "The file gives Beta's score as 19194; our simulation gives 15194.",
    );
    const { headline, causes, outcome } = diverged.explainer.postMortem();
    expect({ headline, causes }).toEqual({
      headline: ["By our simulation, ", ...explainer.postMortem().headline],
      causes: explainer.postMortem().causes,
    });
    expect(plainText(outcome.at(-1))).toContain("by our simulation: Alpha 15195, Beta 15194");
  });

  test("a deadlock tells those who closed it from one who joined later, once it has", () => {
    const closed = "T21 and T23 closed the cycle at tick 86. They committed together, at tick 84.";
    expect(plainText(explainer.postMortem().causes[0].text)).toContain(
      `${closed} T16 joined later, at tick 97.`,
    );
    expect(plainText(inspect(90, "T21").why.detail)).toContain(closed);
    expect(plainText(inspect(90, "T21").why.detail)).not.toContain("T16");
    const { details } = explainer.describeIncident(replay.incidents.find(({ kind }) => kind === "deadlock"));
    expect(details.map(plainText).join()).toMatch(
      /T16 \(Gamma\) joined at tick 97, after entering .* at tick 95/,
    );
  });

  test("a what-if's turn marks what the seat did not decide", () => {
    const edits = ["6:T21=route:D", "6-:Beta=yielder"];
    const whatIf = open(fork(replay, edits)).explainer;
    const [, beta, , delta] = whatIf.turn(6);
    expect(delta.decisions.slice(1, 3).map(({ value }) => plainText(value))).toEqual([
      "run",
      "route via D (what-if)",
    ]);
    expect([...beta.failures, ...delta.failures].map(plainText)).toEqual([
      "This what-if hands the seat to the yielder baseline.",
      "The order to T21 came from this what-if, not from the seat.",
    ]);
    expect(whatIf.turn(7)[3].failures).toEqual([]);
  });
});

describe.runIf(hasCorpus)("in the corpus", () => {
  const opened = (name) => openReplay(corpusBytes("flatland", name));

  test.each([
    ["04-branch-a-yielders", "T04", 135],
    ["16-branch-c-all-held", "T02", 37],
  ])("%s: %s is told at tick %i of the deadlock that has yet to close", async (name, id, tick) => {
    const replay = await opened(name);
    const { detail } = replay.explainer.inspect(replay.cursor().seek(tick), id).why;
    expect(plainText(detail)).toContain("heading into a deadlock");
  });

  test("a member's waits are each told with their tick", async () => {
    const { incidents, explainer } = await opened("02-main-b-permanent-deadlock");
    const { details } = explainer.describeIncident(incidents.find(({ startTick }) => startTick === 61));
    expect(details.map(plainText).join()).toMatch(/waiting for T\d\d at tick 61 and for T16 at tick 73/);
  });
});

test("a blocker that moved later in the tick is not said to be still there", () => {
  const replay = open(certification());
  const cursor = replay.cursor();
  const { tick, refs } = replay.explainer.log().find(({ kind, tick, refs }) => {
    const [train, blocker] = refs.map(trainIndex);
    const { state } = cursor.seek(tick);
    return (
      kind === "blocked" &&
      state.reason[train] === Reason.cellOccupied &&
      state.movedAt[blocker] === tick &&
      train < blocker
    );
  });
  const { steps, conclusion } = replay.explainer.inspect(cursor.seek(tick), refs[0]).why;
  expect(plainText(steps[0])).toContain(`${refs[1]} stood in its next cell`);
  expect(plainText(conclusion)).toContain("Trains move in number order");
});

test("a retry that worked is not a lost turn", () => {
  const episode = certification();
  episode.directives[0] = makeDirective({ turn: 1, seat: 0, source: "llm" });
  episode.directives[4] = makeDirective({ turn: 2, seat: 0, source: "fallback" });
  const failure = (turn, attempt, cause) => ({ turn, slot: 0, attempt, cause, detail: "" });
  episode.failures = [failure(1, 1, "timeout"), failure(2, 1, "timeout"), failure(2, 2, "parse_error")];
  const replay = open(episode);
  expect(replay.explainer.postMortem().failures.map(plainText)).toEqual([
    "The fallback played 1 of Alpha's 31 turns, at turn 2: the model timed out, then the reply could not be read.",
    "Alpha needed a second attempt on 1 turn, and got through.",
  ]);
  expect(replay.incidents.filter(({ kind }) => kind === "fallback")).toMatchObject([
    { startTick: 16, endTick: 32 },
  ]);
});

test("a failed check hides none of the failures", () => {
  const episode = certification();
  episode.directives[16] = makeDirective({ turn: 5, seat: 0, source: "fallback" });
  const recorded = record({ ...episode, stop: { tick: 100, rule: "wallClock" } });
  recorded.hashes[2 * 10]++;
  const { explainer, resultFacts } = open(recorded);
  expect(explainer.postMortem().failures.map(plainText)).toEqual([
    "The fallback played 1 of Alpha's 7 turns, at turn 5.",
    "The server's deadline stopped play at tick 100 of 496.",
  ]);
  expect(
    plainText(open(record({ ...episode, stop: recorded.stop })).explainer.postMortem().headline),
  ).toContain("when play was cut short");
  expect(resultFacts).toMatchObject({ fallbackTurns: [1, 0, 0, 0], turns: 7, complete: false });
});

test("an episode with no ticks says so", () => {
  const { explainer } = open(record({ ...certification(), stop: { tick: 0, rule: "wallClock" } }));
  expect(plainText(explainer.postMortem().headline)).toBe("The episode ended before its first tick.");
  expect(explainer.postMortem().causes).toEqual([]);
  expect(explainer.timeSpace(explainer.corridors()[0].id).traces).toEqual([]);
});

test("in any episode, every sentence is whole and every link leads somewhere", () => {
  const property = fc.property(anyEpisode, fc.nat(200), (episode, tick) => {
    const replay = open(episode);
    const { explainer } = replay;
    const world = replay.cursor().seek(tick);
    const said = [
      explainer.postMortem(),
      explainer.rowFacts(),
      explainer.dashboard.feed(),
      explainer.turn(1 + (tick % 5)).map((turn) => ({ ...turn, view: null })),
      explainer.log().map((entry) => entry.describe()),
      replay.incidents.map(explainer.describeIncident),
      explainer.directory().map(({ ref }) => ({ ...explainer.inspect(world, ref), history: null })),
    ];
    const problems = [];
    const text = JSON.stringify(said, (key, value) => {
      if (key === "ref" && value && !parseRef(value, world.network, world.trains.length))
        problems.push(value);
      if (key === "tick" && value !== undefined && !(value >= 0 && value <= replay.ticks))
        problems.push(value);
      return value;
    });
    expect(problems).toEqual([]);
    expect(text).not.toMatch(/undefined|NaN|Infinity|\[object|T00/);

    const lost = replay.ledger.map(({ total, causes }) => total - causes.notDue - causes.running);
    const costs = explainer.postMortem().causes.map(({ cost }) => cost);
    expect(costs.reduce((a, b) => a + b, 0)).toBe(lost.reduce((a, b) => a + b));

    const { length, traces } = explainer.timeSpace(explainer.corridorFor(world, null));
    const strays = traces.filter(({ points }) =>
      points.some((value, index) =>
        index % 2 ? value < 0 || value > length : value > replay.ticks || value < points[index - 2],
      ),
    );
    expect(strays).toEqual([]);
  });
  fc.assert(property, { seed: 4, numRuns: 60 });
});
