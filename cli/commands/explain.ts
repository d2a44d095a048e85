import { gameNamed } from "../../engine/games/index.ts";
import { InputError } from "../../engine/core/errors.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { diagnosisMarkdown } from "../../engine/report/diagnosis.ts";
import { momentMarkdown } from "../../engine/report/moment.ts";
import { verdictOf } from "../../engine/report/row.ts";
import { plainText } from "../../engine/text/prose.ts";
import type { Insight } from "../../engine/core/experiments.ts";
import { labelOf, openInput } from "../io/input.ts";
import { clearStatus, print, printJson } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { checkTick, findRef, shownReplay, type MomentOptions } from "../moment.ts";

interface Options extends MomentOptions {
  json?: boolean;
  hindsight: boolean;
}

export async function run(input: string, { tick, unit, json, hindsight }: Options): Promise<void> {
  if (unit !== undefined && tick === undefined) {
    throw new InputError("bad-setting", "--unit explains one moment. Add --tick to say which.");
  }
  const replay = await shownReplay(await openInput(input));
  const verdict = verdictOf(labelOf(input), replay);
  if (tick === undefined) {
    if (json) return printJson({ ...verdict, ...postMortemJson(replay) });
    return print(diagnosisMarkdown(replay, hindsight ? await insightsOf(replay) : []));
  }

  const cursor = cursorAt(replay, tick);
  const ref = unit === undefined ? null : findRef(replay, unit);
  if (!json) return print(momentMarkdown(replay, cursor, ref));
  const units = replay.rules.reasons(cursor.simulation).filter(({ id }) => ref === null || id === ref);
  const inspection = ref && replay.explainer.inspect(cursor.simulation, ref);
  const words = inspection && {
    doing: plainText(inspection.status),
    why: inspection.why?.steps.map(plainText),
    conclusion: inspection.why?.conclusion ? plainText(inspection.why.conclusion) : null,
  };
  return printJson({ ...verdict, tick, hash: cursor.hash, units, ...words });
}

function cursorAt(replay: Replay, tick: number) {
  checkTick(replay, tick);
  const cursor = replay.cursor();
  cursor.seek(tick);
  if (cursor.trusted && cursor.tick === tick) return cursor;
  const lastGood = replay.trustedThrough;
  const advice = lastGood < 0 ? "No tick passed its check." : `Ask for a tick up to ${lastGood}.`;
  throw new InputError(
    "bad-setting",
    `This episode diverged at tick ${replay.verification.mismatch?.tick}, so our simulation of tick ${tick} is not what happened. ${advice}`,
  );
}

function postMortemJson({ explainer, findings, incidents, ledger, episode }: Replay) {
  const { headline, outcome, causes, failures } = explainer.postMortem();
  return {
    recordedScores: episode.recordedOutcome?.scores ?? null,
    analysedThrough: findings.through,
    headline: plainText(headline),
    outcome: outcome.map(plainText),
    causes: causes.map((cause) => ({ ...cause, title: plainText(cause.title), text: plainText(cause.text) })),
    plumbing: failures.map(plainText),
    incidents,
    ledger,
  };
}

async function insightsOf(replay: Replay): Promise<Insight[]> {
  const experiments = await gameNamed(replay.game).experiments();
  const progress = new Progress();
  const insights: Insight[] = [];
  for (const insight of experiments.insights(replay)) {
    if (insight) insights.push(insight);
    progress.show("Re-simulating; --no-hindsight skips this");
  }
  clearStatus();
  return insights;
}
