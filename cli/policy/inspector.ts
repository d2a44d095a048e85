import { once } from "node:events";
import { open, Session, url, waitForDebugger } from "node:inspector/promises";
import { createServer } from "node:net";

const LOOPBACK = "127.0.0.1";
/** Where debuggers look by themselves. */
const USUAL_PORT = 9229;

async function freePort(): Promise<number> {
  const server = createServer().listen(USUAL_PORT, LOOPBACK);
  return once(server, "listening").then(
    () => once(server.close(), "close").then(() => USUAL_PORT),
    () => 0,
  );
}

/** Waits for a debugger, for which Node prints the address, and makes each call of `decide` stop at its first line. */
export async function pauseIn(decide: unknown): Promise<void> {
  if (url()) return;
  open(await freePort(), LOOPBACK);
  waitForDebugger();
  const session = new Session();
  session.connect();
  Object.assign(globalThis, { signalboxPolicy: decide });
  const { result } = await session.post("Runtime.evaluate", { expression: "signalboxPolicy" });
  await session.post("Debugger.enable");
  await session.post("Debugger.setBreakpointOnFunctionCall", { objectId: result.objectId });
}
