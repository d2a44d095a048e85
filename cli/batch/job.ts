import { rowOf, unreadableRow, verdictOf, type UnreadableRow } from "../../engine/report/row.ts";
import { labelOf, openInput } from "../io/input.ts";

const TASKS = { verify: verdictOf, report: rowOf };

export type Task = keyof typeof TASKS;
export type Result<T extends Task> = ReturnType<(typeof TASKS)[T]> | UnreadableRow;

export interface Job<T extends Task = Task> {
  task: T;
  input: string;
}

/** Never throws: an input that cannot be read is a row with its reason. */
export async function runJob<T extends Task>({ task, input }: Job<T>): Promise<Result<T>> {
  try {
    const { replay } = await openInput(input);
    return TASKS[task](labelOf(input), replay) as Result<T>;
  } catch (error) {
    return unreadableRow(labelOf(input), error);
  }
}
