import { clamp } from "es-toolkit";
import { around, overlap, type Area } from "../../geometry.ts";
import { disc, fill, mix, ORIGIN, stroke, write } from "../../pen.ts";
import type { Stamp } from "../../stamps.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import { YARD_BLOCKS } from "./depots.ts";
import { NAME_BLOCKS } from "./districts.ts";
import type { Sketch } from "./layout.ts";

/** One of a queue's lanes. It is `ahead` while the playhead is before its filling. */
export interface QueueLane {
  lane: number;
  ahead: boolean;
}

/** Where along its lane a number is tried, in turn, as shares of the lane's length. */
const SITES = [0.5, 0.85, 0.15];

/** Numbers a queue's lanes in the order in which they filled, each on the kerb beside it. Gives the numbers' room. */
export function drawQueue({ targets, layout, palette }: Sketch, lanes: QueueLane[]): Area[] {
  const { laneWidth, laneCells } = layout;
  const weight = clamp(laneWidth / 4, 1.25, 3);
  const kerb = laneWidth / 2 + weight;
  const size = clamp(Math.round(laneWidth * 1.9), 12, 26);
  for (const ahead of [true, false]) {
    const kerbs = lanes.filter((each) => each.ahead === ahead).map(({ lane }) => layout.ends(lane, kerb));
    targets.underlay.lines(kerbs, ahead ? mix(palette.board, palette.amber, 0.3) : palette.amber, weight);
  }

  const { width, height } = layout.plot;
  const taken = [
    ...YARD_BLOCKS.map((block) => around(layout.blockCentre(block), width, height)),
    ...NAME_BLOCKS.map((block) => around(layout.blockCentre(block), width * 0.4, height * 0.8)),
  ];
  return lanes.map(({ lane, ahead }, index) => {
    const diameter = index === 0 ? Math.round(size * 1.25) : size;
    const at = (share: number, aside: number) =>
      around(layout.along(lane, share * laneCells, aside), diameter);
    const beside = SITES.map((share) => at(share, kerb + diameter / 2));
    const site =
      beside.find((free) => !taken.some((other) => overlap(free, other))) ?? at(0.5, laneWidth / 2);
    taken.push(site);
    targets.labels.place(numberStamp(index + 1, ahead, diameter, palette), site);
    return site;
  });
}

const numberStamp = (number: number, ahead: boolean, diameter: number, palette: Palette): Stamp => ({
  key: `filling ${number} ${ahead} ${diameter}`,
  width: diameter + 2,
  height: diameter + 2,
  paint(pen) {
    const isSolid = number === 1 && !ahead;
    const face = disc(ORIGIN, diameter / 2 - 0.5);
    fill(pen, face, isSolid ? palette.amber : palette.board);
    stroke(pen, face, ahead ? palette.track : palette.amber, diameter < 16 ? 1 : 1.5, ahead ? [2.5, 2] : []);
    const colour = isSolid ? palette.board : ahead ? palette.muted : palette.text;
    write(pen, String(number), ORIGIN, { size: diameter * (number < 10 ? 0.62 : 0.54), colour, weight: 700 });
  },
});
