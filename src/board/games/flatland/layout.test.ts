import { describe, expect, test } from "vitest";
import { cellAt, headingOf, positionOf } from "../../../../engine/games/flatland/rules/grid.ts";
import { MAPS } from "../../../../engine/games/flatland/rules/maps.ts";
import { networkNamed } from "../../../../engine/games/flatland/rules/network.ts";
import { contains, overlap } from "../../geometry.ts";
import { OFF_MAP } from "../../moves.ts";
import { expectSmooth } from "../../testing/paths.ts";
import { placeOf, TrackLayout } from "./layout.ts";
import { pickOnRailway } from "./picking.ts";
import { placeSigns } from "./signage.ts";

const size = { width: 1040, height: 560 };

describe.each(Object.keys(MAPS))("on %s", (name) => {
  const network = networkNamed(name);
  const layout = new TrackLayout(network, size);

  test("a train glides smoothly through every move, and out of the dead end", () => {
    for (const position of new Set(network.moves.flat())) {
      for (const next of network.moves[position]) {
        const [from, to] = [placeOf(position, headingOf(next)), layout.placeAhead(next)];
        expectSmooth((share) => layout.gliding({ from, to, share }, -1), layout.pose(from), layout.pose(to));
      }
    }
  });

  test("every sign is on the map, and clear of the track and the other signs", () => {
    const { signs, taken } = placeSigns(network);
    const map = { x: size.width / 2, y: size.height / 2, ...size };
    for (const sign of signs) {
      const area = layout.area(sign);
      expect(
        taken.filter((other) => overlap(sign, other)),
        sign.place.name,
      ).toHaveLength(1);
      expect(
        contains({ ...map, width: map.width - area.width, height: map.height - area.height }, area),
      ).toBe(true);
    }
  });
});

describe("on the first main line", () => {
  const network = networkNamed("main_a");
  const layout = new TrackLayout(network, size);
  const signage = placeSigns(network);
  const at = (x, y) => layout.at({ x, y });
  const pick = (point, selection = null) =>
    pickOnRailway({ layout, signage, poses: new Map([[20, at(11, 6)]]) }, selection, point, 8);

  test("a fast train departs from its platform, and arrives on the cell that it faces", () => {
    const [start, next] = [4, 5].map((x) => positionOf(cellAt(x, 2), 1));
    expect(layout.gliding({ from: OFF_MAP, to: placeOf(next, 1), share: 0 }, start)).toMatchObject(at(4, 2));
    expect(layout.gliding({ from: placeOf(start, 1), to: OFF_MAP, share: 1 }, -1)).toMatchObject(at(5, 2));
  });

  test("picking finds trains before track, junctions, stations, and nothing in open country", () => {
    const points = [at(11.3, 6.2), at(13, 6.6), at(9, 6), at(5, 2.8), at(6, 7)];
    expect(points.map((point) => pick(point))).toEqual([
      "T21",
      "section:18",
      "junction:J6",
      "station:A",
      null,
    ]);
  });

  test("picking a selected section again gives the cell", () => {
    expect(pick(at(13, 6), "section:18")).toBe("cell:13,6");
  });
});
