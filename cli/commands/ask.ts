import { askPolicy } from "../../engine/actions/ask.ts";
import { badSetting } from "../../engine/core/errors.ts";
import { findSeat } from "../../engine/core/seats.ts";
import { splitChoice } from "../../engine/policy/naming.ts";
import { askedJson, askedMarkdown, askedTurnMarkdown, departs } from "../../engine/report/episode/asked.ts";
import { EXIT } from "../errors.ts";
import { openInput } from "../open-input.ts";
import { logBeside } from "../io/policy-log.ts";
import { clearStatus, note, print, printJson } from "../io/print.ts";
import { Progress } from "../io/progress.ts";
import { shownReplay } from "../shown.ts";
import { withProcesses } from "../policy/processes.ts";
import { commandIn } from "../policy/source.ts";

interface Options {
  seat: string;
  policy: string;
  from?: number;
  turn?: number;
  inspect?: boolean;
  timeout?: number;
  strict?: boolean;
  json?: boolean;
}

export async function run(input: string, { inspect, strict, json, ...options }: Options): Promise<void> {
  const { seat, from, turn } = options;
  if (inspect && turn === undefined)
    throw badSetting("--inspect stops at one turn. Add --turn to say which.");
  const replay = await shownReplay(await openInput(input));
  // There is one terminal, so one process to debug.
  if (inspect) findSeat(replay.episode, seat);
  const log = from === undefined ? null : await logBeside(input, replay);
  if (log?.note) note(log.note);

  const progress = new Progress();
  const onTurn = (due: number) => {
    if (!inspect || due !== turn) return progress.show(`Asking turn ${due}`);
    const isCommand = commandIn(splitChoice(options.policy).source) !== undefined;
    note(
      `Turn ${turn}. ${isCommand ? "Python's breakpoint() now stops here." : "Attach a debugger, such as Chrome's or VS Code's."}`,
    );
  };
  const inspectTurn = inspect ? turn : undefined;
  const all = await withProcesses((host) =>
    askPolicy(replay, { ...options, log, host, onTurn, inspectTurn }),
  ).finally(clearStatus);

  const shown = all.filter((asked) => turn === undefined || asked.turn === turn);
  if (strict && shown.some(departs)) process.exitCode = EXIT.failed;
  if (json) for (const asked of shown) await printJson(askedJson(replay, asked));
  else await print((turn === undefined ? askedMarkdown : askedTurnMarkdown)(replay, shown));
}
