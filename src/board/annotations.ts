import { clamp, groupBy, sum, sumBy } from "es-toolkit";
import type { Anchor, Annotation } from "../../engine/core/annotation.ts";
import type { Palette } from "../ui/theme/palette.ts";
import { caption } from "./caption.ts";
import {
  alongBend,
  around,
  between,
  distance,
  nearest,
  overlap,
  sampled,
  sharedArea,
  shifted,
  type Area,
  type Point,
  type Size,
} from "./geometry.ts";
import type { Ink } from "./ink.ts";
import type { Drawing, DrawTargets } from "./scene.ts";
import type { Picture } from "./types.ts";

interface Stroke {
  colour: keyof Palette;
  width: number;
  /** The lengths of a dash and a gap. */
  dash: [number, number] | null;
  /** To the right of the way, in steps, so that tones along one track all show. */
  side: number;
}

type Drawn = Stroke & { mostDashes: number };

/** The key draws its swatches from these too. Tones differ in line as well as in colour. */
export const TONES: Record<Annotation["tone"], Stroke> = {
  strong: { colour: "good", width: 3, dash: null, side: 1 },
  faint: { colour: "muted", width: 2, dash: [7, 6], side: -1 },
  trouble: { colour: "amber", width: 2.5, dash: [3, 5], side: 1 },
  printed: { colour: "text", width: 2, dash: [0.5, 5], side: 2 },
};

const CASING_PX = 2.5;
const MOST_LINES = 7;
/** These keep a board full of scribbles quick to draw. Past the first, all dashes grow longer. */
const [MOST_DASHES, MOST_STRETCHES_AVOIDED] = [2500, 300];
/** Where a label is tried, in turn: above its anchor, and then round it. */
const LABEL_SITES = [1, 2, 3, 4].flatMap((ring) =>
  [-2, -1, -3, 2, 1, 3, 0, 4].map((eighth) => ({ ring, angle: (eighth * Math.PI) / 4 })),
);

/** Ways run under the units, and labels keep off them. A figure with an anchor that is not on the board is left out. */
export function drawAnnotations(
  { underlay, units, overlay, labels }: DrawTargets,
  { annotations = [], palette, selection }: Picture,
  drawing: Drawing,
  mapSize: Size,
): void {
  if (annotations.length === 0) return;
  const { at, cornerRadius } = drawing.grid;
  const locate = (anchor: Anchor) => (typeof anchor === "string" ? drawing.locate(anchor) : at(...anchor));
  const radius = clamp(Math.max(mapSize.width, mapSize.height) / 46, 10, 48);
  const spacing = clamp(radius / 4, 3.5, 9);
  const figures = annotations.flatMap((annotation) =>
    labelledOnce(annotation).flatMap(({ path, lines }) => {
      const { tone } = annotation;
      const points = path.map(locate);
      if (!points.every((point) => point !== null)) return [];
      const way = beside(rounded(points, cornerRadius), TONES[tone].side * spacing);
      return { stroke: TONES[tone], lines, way, end: points.at(-1)!, isSelected: path.at(-1) === selection };
    }),
  );

  for (const { stroke: tone, way, end, isSelected } of figures) {
    const stroke = { ...tone, mostDashes: MOST_DASHES / figures.length };
    const ringRadius = radius + (stroke.side < 0 ? spacing : 0);
    const ring = sampled(32, (share) => shifted({ ...end, angle: 2 * Math.PI * share }, ringRadius));
    if (way.length > 1) drawArrow(underlay, way, stroke, palette);
    // The selection has a ring already.
    else if (!isSelected) drawLine(underlay, ring, stroke, palette);
  }

  const taken = [
    ...units.areas(),
    ...labels.areas(),
    ...figures.map(({ end }) => around(end, 2 * radius)),
    ...figures.flatMap(({ way }) => roomOf(way)).slice(0, MOST_STRETCHES_AVOIDED),
  ];
  for (const { stroke, lines, way, end } of figures.filter(({ lines }) => lines.length > 0)) {
    const colour = palette[stroke.colour];
    const card = caption(lines, mapSize.width < 560 ? 10 : 11.5, colour, palette);
    const site = clearestSite(card, end, radius, mapSize, taken);
    taken.push(site);
    overlay.lines([[way.length > 1 ? way.at(-1)! : shifted(between(end, site, 0), radius), site]], colour, 1);
    labels.place(card, site);
  }
}

/** Figures on one path share a label, a line each under the annotation's title. */
function labelledOnce({ title, figures }: Annotation): { path: Anchor[]; lines: string[] }[] {
  return Object.values(groupBy(figures, ({ path }) => JSON.stringify(path))).map((alike) => {
    const texts = alike.flatMap(({ text }) => text || []);
    const more = texts.length > MOST_LINES ? [`and ${texts.length - MOST_LINES} more`] : [];
    return {
      path: alike[0].path,
      lines: texts.length > 1 ? [title, ...texts.slice(0, MOST_LINES), ...more] : texts,
    };
  });
}

/** Only level and upright stretches, since the box round a slanting one would claim too much. */
const roomOf = (way: Point[]): Area[] =>
  way
    .slice(1)
    .map((to, index) => {
      const from = way[index];
      return around(between(from, to, 0.5), Math.abs(to.x - from.x) + 4, Math.abs(to.y - from.y) + 4);
    })
    .filter(({ width, height }) => Math.min(width, height) < 12);

function drawLine(
  ink: Ink,
  line: Point[],
  { colour, width, dash, mostDashes }: Drawn,
  palette: Palette,
): void {
  const parts = dash ? dashed(line, dash, mostDashes) : [line];
  ink.lines(parts, palette.board, width + CASING_PX);
  ink.lines(parts, palette[colour], width);
}

function drawArrow(ink: Ink, way: Point[], stroke: Drawn, palette: Palette): void {
  drawLine(ink, way, stroke, palette);
  const tip = shifted(between(way.at(-2)!, way.at(-1)!, 1), 6);
  ink.heads([tip], 6 + 1.5 * stroke.width, palette[stroke.colour]);
}

function clearestSite({ width, height }: Size, anchor: Point, gap: number, map: Size, taken: Area[]): Area {
  const sites = LABEL_SITES.map(({ ring, angle }) => {
    const reach = gap + 8 + (ring - 1) * Math.min(height + 2, 30);
    return {
      x: clamp(anchor.x + Math.cos(angle) * (reach + width / 2), width / 2, map.width - width / 2),
      y: clamp(anchor.y + Math.sin(angle) * (reach + height / 2), height / 2, map.height - height / 2),
      width,
      height,
    };
  });
  const near = taken.filter((other) =>
    overlap(other, around(anchor, 2 * (gap + width + 5 * Math.min(height, 30) + height))),
  );
  return nearest(sites, (site) => sumBy(near, (other) => sharedArea(site, other)))!;
}

/** The same way with its corners turned in curves, as track and streets turn them. */
function rounded(all: Point[], radius: number): Point[] {
  const points = all.filter((point, index) => index === 0 || distance(point, all[index - 1]) > 0);
  return points.flatMap((corner, index) => {
    const [before, after] = [points[index - 1], points[index + 1]];
    if (!before || !after) return corner;
    const [arriving, leaving] = [between(before, corner, 1), between(corner, after, 0)];
    if (Math.abs(arriving.angle - leaving.angle) < 0.01) return [];
    const reach = Math.min(radius, distance(before, corner) / 2.01, distance(corner, after) / 2.01);
    return sampled(6, (share) =>
      alongBend(shifted(arriving, -reach), shifted(leaving, reach), 0.8 * reach, share),
    );
  });
}

const beside = (points: Point[], right: number): Point[] =>
  points.map((point, index) => {
    const { angle } = between(points[index - 1] ?? point, points[index + 1] ?? point, 0);
    return shifted({ ...point, angle }, 0, right);
  });

/** PixiJS draws no dashed line, so each dash is a line of its own. */
function dashed(points: Point[], pattern: [number, number], most: number): Point[][] {
  const lengths = points.slice(1).map((point, index) => distance(points[index], point));
  const stretch = Math.max(1, sum(lengths) / (pattern[0] + pattern[1]) / most);
  const [dash, period] = [pattern[0] * stretch, (pattern[0] + pattern[1]) * stretch];
  const dashes: Point[][] = [];
  let covered = 0;
  lengths.forEach((length, index) => {
    const at = (along: number) => between(points[index], points[index + 1], clamp(along / length, 0, 1));
    for (let start = -(covered % period); start < length; start += period)
      if (start + dash > 0 && length > 0) dashes.push([at(start), at(start + dash)]);
    covered += length;
  });
  return dashes;
}
