// Small, so that the replay is fetched and checked while React and PixiJS are still loading.
import { reportPhase } from "./opening/host.ts";
import { acceptDropsAndPastes } from "./opening/intake.ts";
import { followAddress } from "./opening/route.ts";
import { startFrameLoop } from "./playback/frames.ts";
import { listenForKeys } from "./playback/keys.ts";
import { mirrorViewInAddress } from "./state/history.ts";
import "./theme/base.css";
import { followSystemTheme } from "./theme/preferences.ts";
import { followEdits } from "./whatif/fork.ts";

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
