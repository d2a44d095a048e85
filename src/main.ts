// Small, so that the replay is fetched and checked while React and PixiJS are still loading.
import { reportPhase } from "./app/opening/host.ts";
import { acceptDropsAndPastes } from "./app/opening/intake.ts";
import { followAddress } from "./app/opening/route.ts";
import { startFrameLoop } from "./app/playback/frames.ts";
import { listenForKeys } from "./app/playback/keys.ts";
import { mirrorViewInAddress } from "./app/state/history.ts";
import "./ui/theme/base.css";
import { followSystemTheme } from "./ui/theme/preferences.ts";
import { followEdits } from "./screens/replay/whatif/fork.ts";

reportPhase("bundle_ready");
void followAddress();
addEventListener("popstate", () => void followAddress());

followSystemTheme();
startFrameLoop();
followEdits();
mirrorViewInAddress();
listenForKeys();
acceptDropsAndPastes();

void import("./render.tsx");
