import { Header } from "./shell/Header.tsx";
import { Notices } from "./shell/Notices.tsx";
import { ReplayScreen } from "./shell/ReplayScreen.tsx";
import { useStore } from "./state/store.ts";
import { Guard, onDemand } from "./ui/Guard.tsx";

const StartScreen = onDemand(async () => (await import("./start/StartScreen.tsx")).StartScreen);
const BatchScreen = onDemand(async () => (await import("./batch/BatchScreen.tsx")).BatchScreen);
const OpenDialog = onDemand(async () => (await import("./start/OpenDialog.tsx")).OpenDialog);
const ShareDialog = onDemand(async () => (await import("./share/ShareDialog.tsx")).ShareDialog);
const HelpDialog = onDemand(async () => (await import("./shell/HelpDialog.tsx")).HelpDialog);

export function App() {
  const screen = useStore((state) => state.screen);
  const dialog = useStore((state) => state.dialog);
  const scanned = useStore((state) => Boolean(state.base?.replay));
  return (
    <>
      <Header />
      <Guard name="screen" resetKey={screen}>
        {screen === "start" && <StartScreen />}
        {screen === "replay" && <ReplayScreen />}
        {screen === "batch" && <BatchScreen />}
      </Guard>
      <Notices />
      <Guard name="dialog" resetKey={dialog}>
        {dialog === "open" && <OpenDialog />}
        {dialog === "share" && scanned && <ShareDialog />}
        {dialog === "help" && <HelpDialog />}
      </Guard>
    </>
  );
}
