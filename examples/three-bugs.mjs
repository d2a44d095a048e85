// A Flatland policy that sends a stuck train out by the shortest free way. It has three bugs, which docs/policies.md finds.

const PATIENCE_TICKS = 30;

const draw = (figure) => console.log(JSON.stringify({ draw: figure }));

export default function decide(view, { map }) {
  const { stations, sidings, junctions } = view.network;
  const others = view.block_occupancy;
  const blockerOf = (step) =>
    others.find((other) => map.opposes(step, other) || String(other.cell) === String(step.cell));

  function wayOut(train) {
    const ways = [train.target, ...stations, ...sidings, ...junctions]
      .map((via) => ({ via, steps: map.route(train, via) }))
      .filter(({ steps }) => steps.length > 0 && !blockerOf(steps[0]));
    const length = ({ steps }) => steps.length + map.distance(steps.at(-1), train.target);
    return ways.sort((a, b) => length(a) - length(b))[0];
  }

  const orders = [];
  for (const train of view.your_trains) {
    const stalled = others.find(({ id }) => id === train.id)?.stalled;
    if (!stalled || train.ticks_late > 0) continue;

    const blocker = blockerOf(map.route(train, train.target)[0]);
    console.log(`${train.id} at (${train.cell}) waits for ${blocker.id}; stalled: ${stalled}`);
    const way = wayOut(train);
    if (!way) continue;

    draw({ path: [train, ...way.steps].map(({ cell }) => cell), text: `${train.id}'s way out` });
    if (stalled < PATIENCE_TICKS) console.log(`${train.id} could leave by ${way.via}, but waits on`);
    else orders.push({ train: blocker.id, verb: "route", via: way.via });
  }
  return { orders };
}
