import { execFileSync } from "node:child_process";
import { closeSync, constants, mkdtempSync, openSync, readSync, rmSync, writeSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { systemError } from "../errors.ts";

const { O_RDONLY, O_WRONLY, O_NONBLOCK } = constants;
const scratch = Buffer.alloc(2 ** 20);

/**
 * A command's standard input. It is a named pipe of which we hold both ends, so that we can see when the command is
 * reading: it has then started up, and has written all that it had to say to the request before.
 */
export class RequestPipe {
  /** For the command. Close it once that has started. */
  readonly input: number;
  private readonly reader: number;
  private readonly writer: number;
  private unwritten: Buffer = Buffer.alloc(0);
  private closed = false;

  constructor() {
    let folder;
    try {
      folder = mkdtempSync(join(tmpdir(), "signalbox-"));
      const path = join(folder, "requests");
      execFileSync("mkfifo", [path], { stdio: "ignore" });
      this.reader = openSync(path, O_RDONLY | O_NONBLOCK);
      this.writer = openSync(path, O_WRONLY | O_NONBLOCK);
      this.input = openSync(path, O_RDONLY);
    } catch (error) {
      throw systemError(error, `make a pipe in ${tmpdir()}`, "Set TMPDIR to a folder that you can write to.");
    } finally {
      if (folder) rmSync(folder, { recursive: true });
    }
  }

  write(text: string): void {
    this.unwritten = Buffer.concat([this.unwritten, Buffer.from(text)]);
    this.flush();
  }

  /** Writes what there is room for, and says whether that was all. */
  flush(): boolean {
    if (this.unwritten.length > 0 && !this.closed)
      this.unwritten = this.unwritten.subarray(unlessBlocked(() => writeSync(this.writer, this.unwritten)));
    return this.unwritten.length === 0;
  }

  /** Whether the command has taken all that was written. The only way to look is to read, and put it back. */
  isRead(): boolean {
    if (this.closed || !this.flush()) return false;
    const left = unlessBlocked(() => readSync(this.reader, scratch));
    this.unwritten = Buffer.from(scratch.subarray(0, left));
    this.flush();
    return left === 0;
  }

  close(): void {
    if (!this.closed) [this.writer, this.reader].forEach((end) => closeSync(end));
    this.closed = true;
  }
}

function unlessBlocked(transfer: () => number): number {
  try {
    return transfer();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EAGAIN") return 0;
    throw error;
  }
}
