import { Header } from "./screens/replay/Header.tsx";
import { Notices } from "./screens/replay/Notices.tsx";
import { ReplayScreen } from "./screens/replay/ReplayScreen.tsx";
import { useStore } from "./app/state/store.ts";
import { Guard, onDemand } from "./ui/Guard.tsx";

const StartScreen = onDemand(async () => (await import("./screens/start/StartScreen.tsx")).StartScreen);
const BatchScreen = onDemand(async () => (await import("./screens/batch/BatchScreen.tsx")).BatchScreen);
const OpenDialog = onDemand(async () => (await import("./screens/start/OpenDialog.tsx")).OpenDialog);
const ShareDialog = onDemand(
  async () => (await import("./screens/replay/share/ShareDialog.tsx")).ShareDialog,
);
const HelpDialog = onDemand(async () => (await import("./screens/replay/HelpDialog.tsx")).HelpDialog);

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
