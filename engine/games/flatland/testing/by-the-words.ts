/** The printed tactics as a user would code them: from a view and the policies' map, with nothing of tactics/. */

const waysKnown = new Map();

function waysOf(view, map, train) {
  const { name, stations, sidings, junctions } = view.network;
  const key = [name, train.cell, train.heading, train.target].join();
  if (!waysKnown.has(key)) {
    const ways = [null, ...stations, ...sidings, ...junctions].map((via) => {
      const first = via ? map.route(train, via) : [];
      const steps = [...first, ...map.route(first.at(-1) ?? train, train.target)];
      return { via, steps, sections: steps.map((step) => map.section(step)) };
    });
    waysKnown.set(
      key,
      ways.sort((a, b) => a.steps.length - b.steps.length),
    );
  }
  return waysKnown.get(key);
}

const sameCell = (a, b) => a.cell[0] === b.cell[0] && a.cell[1] === b.cell[1];

/** Follows the named steering tactics, over trains that otherwise run. */
export const byTheWords =
  (ids: string[]) =>
  (view, { map }) => {
    const traffic = view.block_occupancy.map((other) => ({ ...other, section: map.section(other) }));

    const faces = (other, train) =>
      [...view.network.stations, ...view.network.junctions].some((place) =>
        map.route(other, place).some((step, at) => at === 0 && sameCell(step, train)),
      );

    function orderFor(train) {
      const isLong =
        view.network.name.startsWith("branch") && train.scheduled_arrival - train.earliest_departure > 90;
      if (ids.includes("keep-off") && isLong && view.tick < train.scheduled_arrival) return { verb: "hold" };
      if (!train.cell) return { verb: "run" };
      const ways = waysOf(view, map, train);
      const [direct] = ways;
      const others = traffic.filter(({ id }) => id !== train.id);
      const { stalled = 0, section: own } = traffic.find(({ id }) => id === train.id);
      const spare = ({ steps }) => train.scheduled_arrival - view.tick - train.ticks_per_cell * steps.length;
      const bothWays = ({ sections }) =>
        sections.some((section) => section?.bothWays && section.id !== own?.id);
      const oncoming = ({ sections }) =>
        sections.some(
          (mine) => mine && others.some(({ section }) => section?.id === mine.id && section.to !== mine.to),
        );
      const stuck = ({ steps }) =>
        others.some((other) => other.stalled >= 8 && steps.some((step) => sameCell(step, other)));
      const isEmpty = (step) => !others.some((other) => sameCell(step, other));

      let way = direct;
      const take = (id, applies, fits) => (way = (ids.includes(id) && applies && ways.find(fits)) || way);
      take("one-way", bothWays(way), (way) => !bothWays(way) && spare(way) >= 12);
      take("late-go-round", spare(direct) < 0, (way) => !bothWays(way));
      take("avoid-stuck", stuck(way), (way) => !stuck(way) && spare(way) >= 0);
      take("avoid-oncoming", oncoming(way), (way) => !oncoming(way));
      take("free-exit", stalled > 0, (way) => isEmpty(way.steps[0]) && !oncoming(way));
      const ahead = others.find((other) => sameCell(direct.steps[0], other));
      const slower =
        ahead && (ahead.ticks_per_cell - train.ticks_per_cell || Number(ahead.id < train.id)) > 0;
      const isFirm = stalled > 0 && !oncoming(direct) && !(slower && faces(ahead, train));
      take("stand-firm", isFirm && spare(way) < 0 && spare(direct) >= 0, (way) => way === direct);

      const meets = (second, at) =>
        at > 0 &&
        at * train.ticks_per_cell <= view.turn_ticks &&
        second.heading === "E" &&
        !way.sections[at] &&
        !way.sections[at - 1] &&
        others.some((other) => {
          const end = other.section && endOf(view, map, other);
          const due = end && end.cells * other.ticks_per_cell;
          return end && sameCell(end, second) && Math.abs(due - at * train.ticks_per_cell) <= 2;
        });
      if (ids.includes("give-way") && own && way.steps.some(meets)) return { verb: "hold" };
      return way.via ? { verb: "route", via: way.via } : { verb: "run" };
    }

    const open = view.your_trains.filter(({ state }) => state !== "arrived");
    return { orders: open.map((train) => ({ train: train.id, ...orderFor(train) })) };
  };

/** The node at which a train's section ends. Any route that is long enough passes it. */
function endOf(view, map, train) {
  const far = view.network.junctions[0];
  const steps = map.route(train, far);
  const at = steps.findIndex((step) => !map.section(step));
  return { cell: steps[at].cell, cells: at + 1 };
}
