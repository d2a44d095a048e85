import type { Game } from "../engine/core/game.ts";
import type { Replay } from "../engine/index.ts";
import { fresh, library, type Recipe } from "./inputs.ts";
import { elapsedMs, ms, report, warmMs } from "./measure.ts";

export const FEATURE_SIZES: Recipe[] = [
  ...(["Flatland default", "Flatland heavy", "Flatland 10×"] as const),
  ...(["Gridlock default", "Gridlock 800 vans", "Gridlock 10×"] as const),
];

export const editFor = (recipe: Recipe): string =>
  recipe.startsWith("Flatland") ? "2:T01=hold" : "1-:Carbon.dispatch=20";

/** What the debugger and the what-ifs cost through the library, once a replay is open. */
export async function benchFeatures(): Promise<void> {
  const header = [
    "Replay",
    "Diagnosis",
    "Log",
    "Time–space",
    "Link",
    "What-if",
    "Its interval",
    "Fix search",
    "Best play",
    "Review",
    "Quick review",
  ];
  await report("Features, warm", header, FEATURE_SIZES, async (recipe) => {
    const { bytes } = await fresh(recipe);
    const replay = await library.openReplay(bytes);
    // Experiments on one replay share their unchanged runs, so each is timed on a replay of its own.
    const afresh = async (task: (replay: Replay) => Promise<unknown>) => {
      const opened = await library.openReplay(bytes);
      return ms(await elapsedMs(() => task(opened)));
    };
    // A new explainer each time, since one keeps what it has worked out.
    const explainer = () => (replay.rules as Game).explainer(replay);
    const corridor = explainer().corridorFor(replay.cursor().simulation, null);
    const edits = [editFor(recipe)];
    const tasks = [
      () => explainer().postMortem(),
      () => explainer().log(),
      () => explainer().timeSpace(corridor),
      () => library.episodeLink(replay, "https://example.org/", new URLSearchParams(), "if-it-fits"),
      () => library.whatIf(replay, edits),
    ];
    const cells = [];
    for (const task of tasks) cells.push(ms(await warmMs(task, 150)));
    return [
      recipe,
      ...cells,
      await interval(replay, edits),
      await afresh(library.findFixes),
      replay.game === "flatland" ? await afresh(library.findBestPlay) : "none",
      await afresh(library.reviewEpisode),
      await afresh((opened) => library.reviewEpisode(opened, { seat: 0, quick: true })),
    ];
  });
}

async function interval(replay: Replay, edits: string[]): Promise<string> {
  if (!(await library.measureEffect(replay, edits))) return "no noise";
  return ms(await elapsedMs(() => library.measureEffect(replay, edits)));
}
