// Small, so that the replay is fetched and checked while React and PixiJS are still loading.
import { mirrorView } from "./app/address.ts";
import { listenForKeys } from "./app/keys.ts";
import { reportPhase } from "./app/opening/host.ts";
import { acceptDropsAndPastes } from "./app/opening/intake.ts";
import { followAddress } from "./app/opening/route.ts";
import "./ui/theme/base.css";
import { followSystemTheme } from "./ui/theme/preferences.ts";

reportPhase("bundle_ready");
void followAddress();
addEventListener("popstate", () => void followAddress());
addEventListener("pagehide", () => mirrorView.flush());

followSystemTheme();
listenForKeys();
acceptDropsAndPastes();

void import("./screens/App.tsx");
