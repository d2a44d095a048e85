import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { createStore } from "zustand";
import { parseEdit } from "../../../engine/core/edit.ts";
import { gameNamed } from "../../../engine/games/index.ts";
import { checkReply, episodeLink, openAddress, playEpisode, whatIf } from "../../../engine/index.ts";
import { INITIAL_VIEW, writeView } from "../../../engine/input/view.ts";
import { keyed } from "../../../engine/jobs/thread.ts";
import { hashesOf } from "../../../engine/testing/subjects.ts";
import { dismissNotice, page } from "../page.ts";
import { Editing } from "./editing.ts";
import { focused, isStale } from "./state.ts";

vi.mock("../host.ts", () => ({}));
vi.mock("../../ui/theme/preferences.ts", () => ({ prefersStillness: () => true }));
vi.mock("../worker/threads.ts", async () => {
  const { Thread } = await import("../../../engine/jobs/thread.ts");
  const { onThisThread } = await import("../../../engine/jobs/runner.ts");
  return { quickThread: new Thread(() => onThisThread({})) };
});

/** The page's own editor, with no screen. */
function editorOf(base) {
  dismissNotice();
  const nothingYet = { versus: null, other: null, madeFrom: null, undoable: [], redoable: [] };
  const store = createStore(() => ({ ...INITIAL_VIEW, ...nothingYet, base }));
  const controller = {
    signal: new AbortController().signal,
    playback: { seek() {} },
    get state() {
      return store.getState();
    },
  };
  const editing = new Editing(controller, store, keyed(base.episode));
  async function shown() {
    await vi.waitUntil(() => !isStale(controller.state), { interval: 1, timeout: 60_000 });
    return focused(controller.state);
  }
  async function reply(turn, seat, text) {
    const replay = await shown();
    editing.tryReply((await checkReply(replay, { turn, seat }, text)).edits, replay);
  }
  return { editing, shown, reply, state: store.getState };
}

const order = (train, verb, via) => ({ train, verb, via });
const GAMES = {
  flatland: {
    episode: { seed: 42n, settings: { maxTicks: "96" } },
    seat: "Alpha",
    changes: ["T05=hold", "T05=run", "T05=route:D", "T06=hold", "Alpha=timetable", "Alpha=recorded"],
    replies: [[], [order("T05", "run")], [order("T05", "route", "J2"), order("T06", "hold")]].map(
      (orders) => ({ orders }),
    ),
  },
  gridlock: {
    episode: { seed: 7n, settings: { episodeTicks: "240", turnTicks: "48", fleetSize: "20" } },
    seat: "Carbon",
    changes: [
      ...["Carbon.dispatch=10", "Carbon.dispatch=95", "Carbon=beeline"],
      ...["Carbon.avoid=CENTRE", "Carbon.corridor=CENTRE", "Carbon.corridor=N"],
    ],
    replies: [{ dispatch: 40 }, { corridor: [0, 0], avoid: "none" }, { corridor: "none", avoid: [1, 1] }],
    // The corridor has cleared the district to avoid, which must not come back when the reply moves the corridor.
    examples: [[["2:Carbon.avoid=CENTRE"], "2:Carbon.corridor=CENTRE", [[2, '{"corridor": [0, 0]}']], false]],
  },
};

/** All that was decided and all that came of it, without who said what. */
async function courseOf(replay) {
  const experiments = await gameNamed(replay.game).experiments();
  const decided = [1, 2, 3, 4].flatMap((turn) =>
    [0, 1, 2, 3].flatMap((seat) =>
      experiments
        .controls(replay.episode, turn, seat)
        .slice(0, -1)
        .map(({ value }) => value),
    ),
  );
  return { decided, hashes: hashesOf(replay) };
}

describe.each(Object.keys(GAMES))("in %s", (game) => {
  const { episode, seat, changes, replies, examples } = GAMES[game];

  test("page and command make the same of any edits and replies", async () => {
    const base = await playEpisode(game, episode);
    const turn = fc.integer({ min: 2, max: 3 });
    const edit = fc
      .tuple(turn, fc.constantFrom("", "-"), fc.constantFrom(...changes))
      .map(([when, lasting, change]) => `${when}${lasting}:${change}`);
    const answers = fc
      .uniqueArray(fc.tuple(turn, fc.constantFrom(...replies).map(JSON.stringify)), {
        selector: ([when]) => when,
      })
      .map((chosen) => chosen.toSorted(([a], [b]) => a - b));
    await fc.assert(
      fc.asyncProperty(
        fc.array(edit, { maxLength: 4 }),
        edit,
        answers,
        fc.boolean(),
        async (first, last, said, redecide) => {
          const { editing, shown, reply, state } = editorOf(base);
          editing.setRedecide(redecide);
          for (const text of first) editing.putEdit(parseEdit(text));
          const { url } = await episodeLink(base, "https://a.test/", writeView(state()), "never");
          editing.putEdit(parseEdit(last));
          for (const [when, text] of said) await reply(when, seat, text);

          const { replay, params } = await openAddress(url);
          const made = await whatIf(replay, [last], {
            redecide,
            onTopOf: params.getAll("edit"),
            replies: said.map(([when, text]) => [`${when}:${seat}`, text]),
          });
          expect(made.origin.edits.toSorted()).toEqual(state().edits.toSorted());
          expect(await courseOf(made)).toEqual(await courseOf(await shown()));
        },
      ),
      { seed: 1, numRuns: 30, examples },
    );
  });
});

describe("what the user made", async () => {
  const base = await playEpisode("flatland", GAMES.flatland.episode);
  const [own, fix] = ["2-:T05=hold", "3:T06=hold"];

  test.each([
    ["Try", (editing) => editing.tryFix([parseEdit(fix)]), "replaced"],
    ["the best play", (editing) => editing.watchBeside([parseEdit(fix)]), "replaced"],
    ["a second replay", (editing) => editing.compareWith({ replay: base, source: {} }), "replaced"],
    ["a reply to the recording", (editing) => editing.tryReply([parseEdit(fix)], base), "replaced"],
    ["closing the comparison", (editing) => editing.stopComparing(), "discarded"],
    ["another address", (editing) => editing.restore(INITIAL_VIEW), "discarded"],
  ])("is not lost to %s without a word and an Undo", (_, act, fate) => {
    const { editing, state } = editorOf(base);
    editing.putEdit(parseEdit(own));
    act(editing);
    expect(page().notice.text).toBe(`Your change ${own} was ${fate}.`);
    page().notice.undo();
    expect([state().edits, state().versus, page().notice]).toEqual([[own], null, null]);
  });

  test("stays under a change of one turn, and is named when a lasting one covers it", () => {
    const { editing, state } = editorOf(base);
    for (const text of [own, "2:T05=route:D", "2:T05=run"]) editing.putEdit(parseEdit(text));
    expect([state().edits, page().notice]).toEqual([[own, "2:T05=run"], null]);
    editing.putEdit(parseEdit("2-:T05=route:D"));
    expect([state().edits, page().notice.text]).toEqual([
      ["2-:T05=route:D"],
      "Your change 2:T05=run was replaced.",
    ]);
  });

  test("is not a fix that was only tried, and an Undo on offer is never of a later step", () => {
    const { editing } = editorOf(base);
    editing.putEdit(parseEdit(own));
    editing.tryFix([parseEdit(fix)]);
    editing.tryFix([parseEdit("4:T06=hold")]);
    expect(page().notice).toBeNull();
  });
});

test("a comparison that replaces a what-if, and a fix that replaces it, are undone and redone", async () => {
  const base = await playEpisode("flatland", GAMES.flatland.episode);
  const { editing, shown, state } = editorOf(base);
  const stage = async () => (
    await shown(),
    state().other === base ? "second" : state().other.origin.edits.join()
  );
  editing.putEdit(parseEdit("2:T01=hold"));
  editing.compareWith({ replay: base, source: {} });
  // Trying it twice is one step.
  editing.tryFix([parseEdit("3:T06=hold")]);
  editing.tryFix([parseEdit("3:T06=hold")]);
  const stages = [await stage()];
  for (const travel of [editing.undo, editing.undo, editing.redo, editing.redo]) {
    travel();
    stages.push(await stage());
  }
  expect(stages).toEqual(["3:T06=hold", "second", "2:T01=hold", "second", "3:T06=hold"]);
});

test("an address keeps its good edits, in the editor's spelling", async () => {
  const base = await playEpisode("flatland", GAMES.flatland.episode);
  const { editing, shown, state } = editorOf(base);
  editing.restore({ ...INITIAL_VIEW, edits: ["nonsense", "6:t21=ROUTE:d", "6:T99=hold"] });
  expect([(await shown()).origin.edits, state().edits]).toEqual([["6:T21=route:D"], ["6:T21=route:D"]]);
  expect(page().notice).toMatchObject({
    tone: "error",
    text: expect.stringMatching(/"nonsense" is not an edit.*6:T99=hold cannot be applied/),
  });
  editing.putEdit(parseEdit("6:T21=hold"));
  expect([state().edits, page().notice]).toEqual([["6:T21=hold"], null]);
});
