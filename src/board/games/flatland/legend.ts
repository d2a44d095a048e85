import { maxBy } from "es-toolkit";
import { CONDITION_LABELS } from "../../../../engine/games/flatland/analysis/conditions.ts";
import { cellOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { around, shifted, type Area } from "../../geometry.ts";
import type { LegendMark } from "../../scene.ts";
import { choiceMark } from "../../spots.ts";
import { drawLeg, drawOutline, frameSign } from "./focus.ts";
import { positionAt } from "./layout.ts";
import { LESSER_LABELS_CELL_PX, oneWayMarks } from "./map.ts";
import type { TrainLook } from "./roster.ts";
import { drawBlocking, drawHeldSection } from "./sections.ts";
import { groundsOf, slotOn } from "./signage.ts";
import { startSketch, type Railway, type Sketch } from "./sketch.ts";
import { DETAILED_CELL_PX, drawBadges, drawGhost, drawTrain, drawWaiting } from "./trains.ts";
import { drawArrow, drawContested, drawRoot } from "./waits.ts";

export function railwayMarks(railway: Railway): LegendMark[] {
  const { layout, signage, palette } = railway;
  const { network, cell } = layout;
  const [detailed, named] = [cell >= DETAILED_CELL_PX, cell >= LESSER_LABELS_CELL_PX];

  // Examples stand on the longest level stretch of single track.
  const isLevel = (place: number) => Math.abs(Math.sin(layout.pose(place).angle)) < 0.01;
  const edge = maxBy(
    network.edges.filter(({ way }) => way === null),
    (edge) => layout.placesIn(edge).filter(isLevel).length,
  )!;
  const level = layout.placesIn(edge).filter(isLevel);
  const place = level[level.length >> 1];
  const pose = { ...layout.pose(place), angle: 0 };
  const plain: TrainLook = {
    train: 0,
    seat: 0,
    ticksPerCell: 1,
    place,
    halt: null,
    block: null,
    late: false,
  };
  const track = around(pose, 2.2 * cell, cell);
  const signOf = (kind: string) => signage.signs.find((sign) => sign.place.kind === kind)!;
  const station = signOf("station");
  const ticket = { ...layout.at(slotOn(station, 2)), angle: 0 };

  /** `area` is false for a mark that is left out at this size. */
  const mark = (label: string, area: Area | false, draw?: (sketch: Sketch) => void): LegendMark => ({
    label,
    draw(targets) {
      if (area) draw?.(startSketch(railway, targets));
      return area || null;
    },
  });
  const train = (label: string, look: Partial<TrainLook>, shown = true, draw?: (sketch: Sketch) => void) =>
    mark(label, shown && around(pose, Math.max(cell * (draw ? 1.6 : 1.25), 25)), (sketch) => {
      drawTrain(sketch, { ...plain, ...look }, pose, {});
      drawBadges(sketch, { ...plain, ...look }, pose, {});
      draw?.(sketch);
    });
  const waiting = (label: string, look: Partial<TrainLook>) =>
    mark(label, around(ticket, cell), (sketch) => drawWaiting(sketch, { ...plain, ...look }, ticket, {}));
  const arrow = (label: string, colour: string) => {
    const [from, to] = [-0.5, 0.5].map((ahead) => shifted(pose, ahead * cell));
    const unit = Math.max(cell, 20);
    return mark(label, around(shifted(pose, 0, unit * 0.35), unit * 1.3), (sketch) =>
      drawArrow({ ...sketch, covered: [] }, from, to, colour),
    );
  };
  const leg = (label: string, kind: "ordered" | "onward") =>
    mark(label, track, (sketch) => drawLeg(sketch, [shifted(pose, -cell), shifted(pose, cell / 2)], kind));
  const blockedAt = Object.assign([], { [cellOf(positionAt(place))]: 1 });

  return [
    train(detailed ? "Train, with its seat's colour and mark" : "Train, in its seat's colour", {}),
    train("Speed: a dot for each tick that a cell takes", { ticksPerCell: 4 }, detailed),
    ...(["held", "broken"] as const).map((halt) => train(CONDITION_LABELS[halt], { halt })),
    ...(["blocked", "trapped", "deadlocked"] as const).map((block) =>
      train(CONDITION_LABELS[block], { block }),
    ),
    train("Past its due tick", { late: true }, detailed),
    mark("Train in the other episode", around(pose, cell * 1.25), (sketch) =>
      drawGhost(sketch, 0, 0, pose, {}),
    ),
    waiting("Not yet due to depart", {}),
    waiting("Held before departure", { halt: "held" }),
    waiting("Blocked before departure", { block: "blocked" }),
    mark("Station, with three platforms", layout.area(groundsOf(station))),
    mark("Siding", named && layout.area(around(signOf("siding"), 0.8))),
    mark("Junction", around(layout.centre(signOf("junction").place.cells[0]), 1.8 * cell)),
    mark("Flat crossing: no turning", around(layout.centre(network.crossing), cell)),
    mark("One-way track", around(oneWayMarks(layout)[0], cell * 0.9)),
    mark("Single track", track),
    mark("Single track in use, the way of its arrows", track, (sketch) =>
      drawHeldSection(sketch, edge, true),
    ),
    mark("Track that a deadlock is over", track, (sketch) => drawContested(sketch, [layout.section(edge)])),
    mark("Where trains were blocked; larger is longer", around(pose, 1.7 * cell), (sketch) =>
      drawBlocking(sketch, blockedAt),
    ),
    arrow("Waits for", palette.warning),
    arrow("Waits for, round a deadlock", palette.severe),
    train("Selected", {}, true, (sketch) =>
      drawOutline(sketch, { kind: "train", train: 0 }, null, palette.accent),
    ),
    leg("The way that its order takes it", "ordered"),
    leg("The rest of its way", "onward"),
    mark(
      "Its target",
      layout.area(around(groundsOf(station), 3.4, groundsOf(station).height + 0.3)),
      (sketch) => frameSign(sketch, station.place, palette.accent),
    ),
    arrow("Its chain of blockers", palette.text),
    train("The root of that chain", {}, true, (sketch) => drawRoot(sketch, pose)),
    choiceMark(pose, layout.size, palette),
  ];
}
