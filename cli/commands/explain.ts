import { badSetting } from "../../engine/core/errors.ts";
import { wholeConclusion } from "../../engine/core/explainer.ts";
import type { Replay } from "../../engine/core/replay.ts";
import { findSeats, findWhose } from "../../engine/core/seats.ts";
import { decisionJson, decisionMarkdown, explainDecision } from "../../engine/report/episode/decision.ts";
import { diagnosisMarkdown } from "../../engine/report/episode/diagnosis.ts";
import { momentMarkdown } from "../../engine/report/episode/moment.ts";
import { verdictOf } from "../../engine/report/rows/row.ts";
import { plainText } from "../../engine/text/prose.ts";
import { labelOf } from "../io/paths.ts";
import { openInput } from "../open-input.ts";
import { logBeside } from "../io/policy-log.ts";
import { note, print, printJson } from "../io/print.ts";
import { reviewWithProgress } from "../experiment.ts";
import { checkTick, findRef, shownReplay, type TickAndUnit } from "../shown.ts";

interface Options extends TickAndUnit {
  turn?: number;
  seat?: string;
  json?: boolean;
  hindsight: boolean;
}

export async function run(
  input: string,
  { tick, unit, turn, seat, json, hindsight }: Options,
): Promise<void> {
  if (turn !== undefined && seat === undefined)
    throw badSetting("--turn and --seat name one decision together. Give both.");
  if (turn === undefined && seat !== undefined && (tick !== undefined || json))
    throw badSetting(
      "--seat chooses whose lessons are printed, or with --turn whose decision. Add --turn, or leave it out.",
    );
  if (unit !== undefined && tick === undefined) {
    throw badSetting("--unit explains one moment. Add --tick to say which.");
  }
  const replay = await shownReplay(await openInput(input));
  const verdict = verdictOf(labelOf(input), replay);
  if (turn !== undefined && seat !== undefined) {
    const log = await logBeside(input, replay);
    if (log?.note) note(log.note);
    for (const [index, one] of findSeats(replay.episode, seat).entries()) {
      const report = await explainDecision(replay, { turn, seat: one, hindsight, log });
      if (json) await printJson({ ...verdict, ...decisionJson(replay, report) });
      else await print((index > 0 ? "\n" : "") + decisionMarkdown(replay, report));
    }
    return;
  }
  if (tick === undefined) {
    if (json) return printJson({ ...verdict, ...postMortemJson(replay) });
    const whose = findWhose(replay.episode, seat);
    const review = hindsight
      ? await reviewWithProgress(replay, { seat: whose, forDiagnosis: true })
      : undefined;
    return print(diagnosisMarkdown(replay, review, whose));
  }

  const cursor = cursorAt(replay, tick);
  const ref = unit === undefined ? null : findRef(replay, unit);
  if (!json) return print(momentMarkdown(replay, cursor, ref));
  const units = replay.rules.reasons(cursor.simulation).filter(({ id }) => ref === null || id === ref);
  const inspection = ref ? replay.explainer.inspect(cursor.simulation, ref) : null;
  const conclusion = inspection?.why && wholeConclusion(inspection.why);
  const words = inspection && {
    doing: plainText(inspection.status),
    why: inspection.why?.steps.map(plainText),
    conclusion: conclusion ? plainText(conclusion) : null,
    began: inspection.why?.began ?? null,
    queue: inspection.why?.queue?.places.map(({ ref, label, startTick, unitsBySeat }) => ({
      ref,
      label,
      tick: startTick,
      unitsBySeat,
    })),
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
  throw badSetting(
    `This episode diverged at tick ${replay.verification.mismatch?.tick}, so our simulation of tick ${tick} is not what happened. ${advice}`,
  );
}

function postMortemJson({ explainer, findings, incidents, ledger, episode }: Replay) {
  const { headline, outcome, causes, failures, fates, unavoidable } = explainer.postMortem();
  return {
    recordedScores: episode.recordedOutcome?.scores ?? null,
    analysedThrough: findings.through,
    headline: plainText(headline),
    outcome: outcome.map(plainText),
    causes: causes.map((cause) => ({ ...cause, title: plainText(cause.title), text: plainText(cause.text) })),
    fates,
    unavoidable: unavoidable?.map(({ title, text }) => ({ title: plainText(title), text: plainText(text) })),
    plumbing: failures.map(plainText),
    incidents,
    ledger,
  };
}
