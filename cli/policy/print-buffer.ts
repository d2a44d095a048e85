import type { Printed } from "../../engine/policy/contract.ts";
import { LONGEST_OUTPUT } from "../../engine/policy/log.ts";

const LONGEST_TAIL = 4000;

/** What a policy has printed in the attempt at hand. However much that is, only the start and the very end are kept. */
export class PrintBuffer {
  /** Where a crash says why. */
  tail = "";
  /** Hears everything as it comes. */
  echo: ((text: string) => void) | undefined;
  private head = "";
  private length = 0;

  add(text: string): void {
    this.echo?.(text);
    this.length += text.length;
    this.head += text.slice(0, LONGEST_OUTPUT - this.head.length);
    this.tail = (this.tail + text).slice(-LONGEST_TAIL);
  }

  take(): Printed {
    const { head, length } = this;
    [this.head, this.tail, this.length] = ["", "", 0];
    // Half a `draw` line is of no use.
    const output = length > head.length ? head.slice(0, head.lastIndexOf("\n") + 1 || undefined) : head;
    return { output, outputCut: length - output.length };
  }
}
