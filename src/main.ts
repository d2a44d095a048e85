// Small, so that the replay is fetched and checked while React and PixiJS are still loading.
import { enterEntry, leaveEntry, writeAddress } from "./app/address.ts";
import { listenForKeys } from "./app/keys.ts";
import { reportPhase } from "./app/host.ts";
import { acceptDropsAndPastes } from "./app/intake/intake.ts";
import { followAddress } from "./app/intake/route.ts";
import { ignoreSecondClicks } from "./ui/dom.ts";
import "./ui/theme/base.css";
import { followSystemTheme } from "./ui/theme/preferences.ts";

reportPhase("bundle_ready");
enterEntry();
void followAddress();
addEventListener("popstate", () => {
  leaveEntry();
  enterEntry();
  void followAddress();
});
addEventListener("pagehide", leaveEntry);
// A page that the browser kept alive comes back with its own view.
addEventListener("pageshow", ({ persisted }) => persisted && enterEntry());
// Reaching for the address bar, or for another tab, leaves the page too.
addEventListener("blur", writeAddress);

followSystemTheme();
listenForKeys();
ignoreSecondClicks();
acceptDropsAndPastes();

void import("./screens/App.tsx");
