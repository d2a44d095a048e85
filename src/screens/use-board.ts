import { useEffect, useEffectEvent, useState, type RefObject } from "react";
import { flushSync } from "react-dom";
import { createBoard, type Board } from "../board/board.ts";
import type { GameArt } from "../board/scene.ts";
import type { BoardEvents } from "../board/types.ts";
import { tell } from "../app/page.ts";

type Handlers = Omit<BoardEvents, "onLost">;

/** A board in `host` for as long as the component lasts. */
export function useBoard(
  host: RefObject<HTMLElement | null>,
  art: GameArt,
  handlers: Handlers,
): Board | null {
  const [made, setMade] = useState<{ board: Board | null; art: GameArt } | null>(null);
  const current = useEffectEvent(() => handlers);

  useEffect(() => {
    if (!host.current) return;
    const making = createBoard(host.current, art, {
      onHover: (ref, at) => current().onHover(ref, at),
      onPick: (ref) => current().onPick(ref),
      onCamera: (camera, cause) => current().onCamera(camera, cause),
      onStale: () => current().onStale(),
      onLost: () => tell("The browser reset its graphics, so the board was drawn afresh."),
      onFailure: (error) => current().onFailure(error),
    }).catch((error: unknown) => {
      current().onFailure(error);
      return null;
    });
    let wanted = true;
    // At once, or the browser would first paint a frame with no picture.
    void making.then((board) => wanted && flushSync(() => setMade({ board, art })));
    return () => {
      wanted = false;
      setMade(null);
      void making.then((board) => board?.destroy());
    };
  }, [host, art]);
  // For one render after the game changes, the board that is here is still the last game's.
  return made?.art === art ? made.board : null;
}
