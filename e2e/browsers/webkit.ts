import { retry } from "es-toolkit";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { onPath } from "../../tools/on-path.ts";

const PROGRAMS = ["xvfb-run", "WebKitWebDriver"];
const absent = PROGRAMS.filter((name) => !onPath(name));
/** WebDriver's codes for keys that type nothing. */
const KEYS = { Escape: "\uE00C", End: "\uE010", ArrowRight: "\uE014" };

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

/** WebKitGTK, Safari's engine, by plain WebDriver on a virtual display. It has no updates or telemetry. */
export const webkit = {
  missing: absent.length > 0 ? `Not on PATH: ${absent.join(", ")}` : null,

  async launch({ width, height }) {
    const port = await freePort();
    const home = mkdtempSync(join(tmpdir(), "signalbox-webkit-"));
    const display = ["--auto-servernum", `--server-args=-screen 0 ${width}x${height}x24`];
    const driver = spawn(
      "xvfb-run",
      [...display, `--auth-file=${home}/Xauthority`, "WebKitWebDriver", `--port=${port}`],
      {
        // In a group of its own, so that the display and the browser end with it.
        detached: true,
        stdio: "ignore",
        env: {
          PATH: process.env.PATH,
          HOME: home,
          // A session bus would start desktop services, one of which mounts a folder in `home`.
          DBUS_SESSION_BUS_ADDRESS: "disabled:",
          NO_AT_BRIDGE: "1",

          GTK_THEME: "Adwaita:dark",
        },
      },
    );
    const stop = () => {
      process.kill(-driver.pid);
      rmSync(home, { recursive: true, force: true, maxRetries: 5 });
    };

    let base = `http://127.0.0.1:${port}`;
    async function send(path, body) {
      const response = await fetch(base + path, body && { method: "POST", body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(`WebDriver ${path}: ${value.error}. ${value.message}`);
      return value;
    }
    const act = (type, actions) => send("/actions", { actions: [{ type, id: type, actions }] });

    try {
      await retry(() => send("/status"), { retries: 300, delay: 100 });
      base += `/session/${(await send("/session", { capabilities: {} })).sessionId}`;
      await send("/window/rect", { width, height });
    } catch (error) {
      stop();
      throw error;
    }
    return {
      visit: (url) => send("/url", { url }),
      evaluate: (script, ...args) =>
        send("/execute/sync", { script: `return (${script})(...arguments)`, args }),
      clickAt: (x, y) =>
        act("pointer", [
          { type: "pointerMove", x, y },
          { type: "pointerDown", button: 0 },
          { type: "pointerUp", button: 0 },
        ]),
      press: (key) =>
        act(
          "key",
          ["keyDown", "keyUp"].map((type) => ({ type, value: KEYS[key] ?? key })),
        ),
      screenshot: async () => Buffer.from(await send("/screenshot"), "base64"),
      close: stop,
    };
  },
};
