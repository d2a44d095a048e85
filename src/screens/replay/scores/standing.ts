import type { Scoreboard } from "../../../../engine/core/game.ts";
import type { Replay } from "../../../../engine/core/replay.ts";
import { numeral } from "../../../../engine/text/prose.ts";
import type { Imprint } from "../../../board/print.ts";

/** The scoreboard in a few characters, to go with a board: the team's one figure, or each seat's. */
export const standingOf = ({ rules }: Replay, { shared, seats }: Scoreboard): Imprint["scores"] =>
  rules.cooperative
    ? [{ seat: null, text: `${numeral(shared.value)} ${shared.label}` }]
    : seats.map(({ score }, seat) => ({ seat, text: numeral(score) }));
