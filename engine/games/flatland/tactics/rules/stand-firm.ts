import type { RailTactic } from "../sight.ts";

const LONGEST_WAIT = 16;

/** Where two trains meet head on and both turn away, both are late. One is enough, and the heading says which. */
export const standFirm: RailTactic = {
  id: "stand-firm",
  title: "Of two trains that meet, let only one turn away",
  text: `If stalled is 1 to ${LONGEST_WAIT}, heading is S or W, and spare is < 0 on its way but not on the direct way, give run.`,
  amend(train, choice) {
    const isWaiting = train.stalled >= 1 && train.stalled <= LONGEST_WAIT;
    if (isWaiting && "SW".includes(train.seen.heading) && train.isMadeLateBy(choice)) return train.running;
  },
};
