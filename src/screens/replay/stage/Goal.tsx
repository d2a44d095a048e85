import { X } from "lucide-react";
import { create } from "zustand";
import { useReplay, useSelect } from "../../../app/hooks.ts";
import { IconButton } from "../../../ui/controls.tsx";
import { storage } from "../../../ui/storage.ts";
import { useShortScreen } from "../../../ui/theme/preferences.ts";

const STORAGE_KEY = "signalbox.known-games";
/** At 1×, long enough to read two sentences. */
const GOAL_SECONDS = 7;

/** The games whose goal the user has put away. */
const useKnownGames = create<{ games: string[]; putAway: (game: string) => void }>((set) => ({
  games: storage.getItem(STORAGE_KEY)?.split(" ") ?? [],
  putAway: (game) => set(({ games }) => ({ games: [...games, game] })),
}));
useKnownGames.subscribe(({ games }) => storage.setItem(STORAGE_KEY, games.join(" ")));

/** What the game is, and what counts as a win. */
export function Goal() {
  const { rules, explainer } = useReplay();
  return (
    <p className="grow">
      <b>{rules.title}.</b> {explainer.dashboard.goal}
    </p>
  );
}

/** The same in a panel, however the user came, until they put it away. */
export function GoalNote() {
  const { game } = useReplay();
  const { games, putAway } = useKnownGames();
  if (games.includes(game)) return null;
  return (
    <div className="goal-note" role="note">
      <Goal />
      <IconButton icon={X} label="I know this game" data-once onClick={() => putAway(game)} />
    </div>
  );
}

/** For a small screen with no panel in view. It has a row of its own where there is height, and else covers the board for a while. */
export function GoalCard() {
  const { game, rules } = useReplay();
  const known = useKnownGames(({ games }) => games.includes(game));
  const watching = useSelect((state) => state.watching);
  const early = useSelect((state) => state.playing && state.panelTick < GOAL_SECONDS * rules.ticksPerSecond);
  const atStart = useSelect((state) => state.panelTick === 0);
  const short = useShortScreen();
  const shown = short ? (watching || !known) && (early || atStart) : watching;
  return (
    shown && (
      <div className="goal-card">
        <Goal />
      </div>
    )
  );
}
