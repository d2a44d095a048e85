import { noop, once } from "es-toolkit";
import { createRoot } from "react-dom/client";
import { ControllerContext } from "../app/hooks.ts";
import { reportError } from "../app/host.ts";
import { page, usePage } from "../app/page.ts";
import { watchFont } from "../board/pen.ts";
import { Guard } from "../ui/Guard.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { Header } from "./Header.tsx";
import { LiveError } from "./Live.tsx";
import { Notices } from "./Notices.tsx";
import { ReplayScreen } from "./replay/ReplayScreen.tsx";

/** From the start of the visit. Most replays open sooner, and a notice that one is opening would only hold its picture back. */
const QUICK_OPENING_MS = 300;

const StartScreen = onDemand(async () => (await import("./start/StartScreen.tsx")).StartScreen);
const BatchScreen = onDemand(async () => (await import("./batch/BatchScreen.tsx")).BatchScreen);
const OpenDialog = onDemand(async () => (await import("./start/StartScreen.tsx")).OpenDialog);
const ShareDialog = onDemand(async () => (await import("./replay/share/ShareDialog.tsx")).ShareDialog);
const HelpDialog = onDemand(async () => (await import("./HelpDialog.tsx")).HelpDialog);

function App() {
  const screen = usePage((state) => state.screen);
  const dialog = usePage((state) => state.dialog);
  const controller = usePage((state) => state.controller);
  return (
    <ControllerContext value={controller}>
      <Header />
      <LiveError />
      <Guard name="screen" resetKey={controller ?? screen} onCrash={reportError}>
        {screen === "start" && <StartScreen />}
        {controller && <ReplayScreen />}
        {screen === "batch" && <BatchScreen />}
      </Guard>
      {dialog !== "open" && <Notices />}
      <Guard name="dialog" resetKey={dialog}>
        {dialog === "open" && <OpenDialog />}
        {dialog === "share" && controller && <ShareDialog />}
        {dialog === "help" && <HelpDialog />}
      </Guard>
    </ControllerContext>
  );
}

const root = createRoot(document.getElementById("app")!);
const start = once(() =>
  root.render(
    <Guard name="page" onCrash={reportError}>
      <App />
    </Guard>,
  ),
);

// Asking for the font now saves the board from being drawn twice.
watchFont(noop);
if (page().screen) start();
usePage.subscribe(({ screen }) => screen && start());
setTimeout(start, QUICK_OPENING_MS - performance.now());
