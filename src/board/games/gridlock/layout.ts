import { clamp } from "es-toolkit";
import {
  GRID,
  isNorthSouth,
  LANE_HEAD,
  LANE_HEADING,
  LANE_TAIL,
  LANES,
  nodeX,
  nodeY,
} from "../../../../engine/games/gridlock/rules/city.ts";
import type { GridlockTypes } from "../../../../engine/games/gridlock/types.ts";
import type { Palette } from "../../../ui/theme/palette.ts";
import {
  alongBend,
  between,
  distance,
  QUARTER_TURN,
  sampled,
  shifted,
  type Area,
  type Point,
  type Pose,
  type Size,
} from "../../geometry.ts";
import { OFF_MAP, type Glide } from "../../moves.ts";
import type { Rulers } from "../../rulers.ts";
import type { DrawTargets } from "../../scene.ts";

/** What every part of one draw of the city needs. */
export interface Sketch {
  targets: DrawTargets;
  episode: GridlockTypes["episode"];
  layout: CityLayout;
  palette: Palette;
  /** By van: where it is drawn, or null in its depot. */
  poses: (Pose | null)[];
  /** What cards keep off: a queue's numbers, and each other. */
  labelled: Area[];
}

/** By the engine's headings: east, west, south, north. */
const ANGLES = [0, 2, 1, -1].map((quarters) => quarters * QUARTER_TURN);
const MARGIN_BLOCKS = 0.32;

/** Where the city's parts lie, in map pixels. A van's place is `lane × laneCells + cell`. */
export class CityLayout {
  readonly size: Size;
  readonly laneCells: number;
  readonly margin: number;
  /** From one node to the next. */
  readonly block: Size;
  /** Also the reach from a node to its stop lines. */
  readonly laneWidth: number;
  private readonly entries: Pose[];

  constructor(size: Size, laneCells: number) {
    const shortBlock = Math.min(size.width, size.height) / (GRID - 1 + 2 * MARGIN_BLOCKS);
    this.size = size;
    this.laneCells = laneCells;
    this.margin = shortBlock * MARGIN_BLOCKS;
    this.block = {
      width: (size.width - 2 * this.margin) / (GRID - 1),
      height: (size.height - 2 * this.margin) / (GRID - 1),
    };
    this.laneWidth = laneWidthFor(shortBlock);
    this.entries = LANES.map((lane) =>
      shifted(
        { ...this.node(LANE_TAIL[lane]), angle: ANGLES[LANE_HEADING[lane]] },
        this.laneWidth,
        this.laneWidth / 2,
      ),
    );
  }

  /** A point given in the nodes' own x and y, which may be fractions. */
  at(x: number, y: number): Point {
    return {
      x: Math.round(this.margin + x * this.block.width),
      y: Math.round(this.margin + y * this.block.height),
    };
  }

  node(node: number): Point {
    return this.at(nodeX(node), nodeY(node));
  }

  /** The middle of the block whose north-west corner is `node`. */
  blockCentre(node: number): Point {
    return this.at(nodeX(node) + 0.5, nodeY(node) + 0.5);
  }

  /** The room inside a block, between its roads. */
  get plot(): Size {
    const roads = 2 * this.laneWidth + clamp(this.laneWidth * 0.6, 2, 14);
    return { width: this.block.width - roads, height: this.block.height - roads };
  }

  /** Districts meet midway between nodes, and end at the outer kerb. */
  district(district: number): Area {
    const kerb = this.margin - this.laneWidth;
    const edge = (index: number, block: number, whole: number) =>
      clamp(this.margin + (3 * index - 0.5) * block, kerb, whole - kerb);
    const [left, right] = [0, 1].map((side) =>
      edge((district % 3) + side, this.block.width, this.size.width),
    );
    const [top, bottom] = [0, 1].map((side) =>
      edge(Math.floor(district / 3) + side, this.block.height, this.size.height),
    );
    return { x: (left + right) / 2, y: (top + bottom) / 2, width: right - left, height: bottom - top };
  }

  cellLength(northSouth: boolean): number {
    return ((northSouth ? this.block.height : this.block.width) - 2 * this.laneWidth) / this.laneCells;
  }

  /** The pose `cells` along a lane from its entry, and `aside` to the right of its middle. */
  along(lane: number, cells: number, aside = 0): Pose {
    return shifted(this.entries[lane], cells * this.cellLength(isNorthSouth(lane)), aside);
  }

  /** The panels name nodes as (x,y), so the margin carries those numbers if it has room. */
  get rulers(): Rulers {
    const room = this.margin - this.laneWidth;
    const fontSize = clamp(room * 0.8, 9, 12);
    const edge = room - fontSize * 0.6;
    const rest = room < 9 ? null : { x: edge, y: edge };
    return {
      first: { x: 0, y: 0 },
      last: { x: GRID - 1, y: GRID - 1 },
      at: (x, y) => this.at(x, y),
      rest,
      fontSize,
    };
  }

  /** A lane's entry and stop line. */
  ends(lane: number, aside = 0): [Pose, Pose] {
    return [this.along(lane, 0, aside), this.along(lane, this.laneCells, aside)];
  }

  laneOf(place: number): number {
    return Math.floor(place / this.laneCells);
  }

  pose(place: number): Pose {
    return this.along(this.laneOf(place), (place % this.laneCells) + 0.5);
  }

  /** A line down a run of lanes and round the corners between them. */
  course(lanes: readonly number[], aside = 0): Pose[] {
    return lanes.flatMap((lane, index) => {
      const [entry, stopLine] = this.ends(lane, aside);
      if (index === lanes.length - 1) return [entry, stopLine];
      const next = this.along(lanes[index + 1], 0, aside);
      return [entry, ...sampled(12, (share) => turning(stopLine, next, share)).slice(0, -1)];
    });
  }

  /** One tick can take a van to the stop line and across, or out of its depot and on a cell. */
  gliding({ from, to, share }: Glide): Pose {
    if (from === OFF_MAP) {
      const end = this.pose(to);
      return { ...between(this.node(LANE_TAIL[this.laneOf(to)]), end, share), angle: end.angle };
    }
    const start = this.pose(from);
    if (to === OFF_MAP) {
      return { ...between(start, this.node(LANE_HEAD[this.laneOf(from)]), share), angle: start.angle };
    }
    const end = this.pose(to);
    if (this.laneOf(from) === this.laneOf(to)) return between(start, end, share);
    if (this.laneOf(from + 1) === this.laneOf(from)) {
      // The second van off an arterial draws up first, or it would run through the one that turns ahead.
      return share < 0.5
        ? this.gliding({ from, to: from + 1, share: 2 * share })
        : this.gliding({ from: from + 1, to, share: 2 * share - 1 });
    }

    const stopLine = this.along(this.laneOf(from), this.laneCells);
    const entry = this.along(this.laneOf(to), 0);
    const approach = distance(start, stopLine);
    const across = distance(stopLine, entry) * 1.2;
    const onward = distance(entry, end);
    const gone = share * (approach + across + onward);
    if (gone <= approach) return shifted(start, gone);
    if (gone >= approach + across) return shifted(entry, gone - approach - across);
    return turning(stopLine, entry, (gone - approach) / across);
  }
}

/** The sharper the turn, the further its curve must reach into the junction. */
function turning(from: Pose, to: Pose, share: number): Pose {
  const sharpness = (1 - Math.cos(to.angle - from.angle)) / 2;
  return alongBend(from, to, distance(from, to) * (0.34 + 0.5 * sharpness ** 3), share);
}

/** Wide at fit, so that vans show, and then slower to grow than the map. Even, so that vans sit on pixels. */
function laneWidthFor(block: number): number {
  const width = clamp(1.1 * Math.sqrt(block), block * 0.05, block * 0.13);
  return width < 5.5 ? Math.max(2, Math.round(width)) : 2 * Math.round(width / 2);
}
