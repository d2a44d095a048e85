import { DEPOT_COLOURS } from "../episode.ts";
import { ARTERIALS, DEPOT_NODES, DISTRICT_NAMES, GRID, nodePair } from "../rules/city.ts";

const SPACING_PX = 112;

function scenery(): object[] {
  const blocks = Array.from({ length: 64 }, (_, block) => {
    const [column, row] = [block % 8, block >> 3];
    const [x, y] = [92 + SPACING_PX * column, 92 + SPACING_PX * row];
    const depth = Math.min(column, 7 - column) + Math.min(row, 7 - row);
    return { x, y, depth };
  });
  const isPlaza = ({ depth }: { depth: number }) => depth === 6;
  return [
    ...blocks
      .filter((block) => !isPlaza(block))
      .map(({ x, y, depth }) => ({
        kind: "rect",
        x,
        y,
        w: 56,
        h: 56,
        art: depth % 2 ? "block_roof" : "block_park",
      })),
    ...blocks
      .filter(isPlaza)
      .map(({ x, y }) => ({ kind: "disc", cx: x + 28, cy: y + 28, r: 30, art: "plaza" })),
  ];
}

/** The description of the city that every replay embeds. No setting changes it. */
export const cityObject = (depotAliases: string[]) => ({
  name: "gridcity",
  grid: [GRID, GRID],
  node_spacing_px: SPACING_PX,
  margin_px: 64,
  lane_cells: 14,
  cell_px: 8,
  lane_offset_px: 6,
  arterial_cols: ARTERIALS,
  arterial_rows: ARTERIALS,
  districts: [3, 3],
  district_names: [0, 3, 6].map((first) => DISTRICT_NAMES.slice(first, first + 3)),
  depots: DEPOT_NODES.map((node, depot) => {
    return {
      id: `D${depot}`,
      node: nodePair(node),
      alias: depotAliases[depot],
      colour: DEPOT_COLOURS[depot],
    };
  }),
  signal: { cycle_ticks: 96, green_ns_ticks: 48, offset_rule: "((ix + iy) mod 4) * 24" },
  scenery: scenery(),
});
