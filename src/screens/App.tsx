import { createRoot } from "react-dom/client";
import { ControllerContext } from "../app/hooks.ts";
import { reportError } from "../app/opening/host.ts";
import { usePage } from "../app/page.ts";
import { Guard } from "../ui/Guard.tsx";
import { onDemand } from "../ui/on-demand.tsx";
import { Header } from "./Header.tsx";
import { Notices } from "./Notices.tsx";
import { ReplayScreen } from "./replay/ReplayScreen.tsx";

const StartScreen = onDemand(async () => (await import("./start/StartScreen.tsx")).StartScreen);
const BatchScreen = onDemand(async () => (await import("./batch/BatchScreen.tsx")).BatchScreen);
const OpenDialog = onDemand(async () => (await import("./start/StartScreen.tsx")).OpenDialog);
const ShareDialog = onDemand(async () => (await import("./replay/share/ShareDialog.tsx")).ShareDialog);
const HelpDialog = onDemand(async () => (await import("./HelpDialog.tsx")).HelpDialog);

function App() {
  const screen = usePage((page) => page.screen);
  const dialog = usePage((page) => page.dialog);
  const controller = usePage((page) => page.controller);
  return (
    <ControllerContext value={controller}>
      <Header />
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

createRoot(document.getElementById("app")!).render(
  <Guard name="page" onCrash={reportError}>
    <App />
  </Guard>,
);
