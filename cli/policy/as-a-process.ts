/** What it takes for a module's thread to pass for a process of its own. */
const { writeSync } = process.getBuiltinModule("fs");
const { Writable } = process.getBuiltinModule("stream");
const threads = process.getBuiltinModule("worker_threads");

/** A thread's own streams queue what is printed, and that is lost if the policy then spins. */
function unqueued(fd: number): NodeJS.WritableStream {
  function write(bytes: Buffer, _: string, done: () => void): void {
    for (let written = 0; written < bytes.length;) {
      try {
        written += writeSync(fd, bytes, written);
      } catch (error) {
        if ((error as NodeJS.ErrnoException).code !== "EAGAIN") throw error;
      }
    }
    done();
  }
  return Object.assign(new Writable({ write }), { fd });
}

/** Gives a test of whether the module may have left something in the process: a child, a thread's child or an addon. */
export function passForProcess(): () => boolean {
  Object.defineProperties(process, { stdout: { value: unqueued(1) }, stderr: { value: unqueued(2) } });
  // A module that starts threads on its own file tells itself from them by these.
  Object.assign(threads, { isMainThread: true, parentPort: null, workerData: null });

  let hasReachedOut = false;
  process.on("worker", () => (hasReachedOut = true));
  const dlopen = process.dlopen.bind(process);
  process.dlopen = (...addon) => {
    hasReachedOut = true;
    dlopen(...addon);
  };
  const { moduleLoadList } = process as typeof process & { moduleLoadList: string[] };
  return () => hasReachedOut || moduleLoadList.includes("NativeModule child_process");
}
