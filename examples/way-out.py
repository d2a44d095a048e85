"""A Flatland policy. A train that has been refused for a few ticks takes the shortest way out that is free."""

import json
import sys

PATIENCE_TICKS = 3


def position(train):
    return "{},{},{}".format(*train["cell"], train["heading"])


def cell(at):
    return at[:-2]


def route(rails, start, place):
    """The positions that the game would take a train through, or None if there is no way."""
    queue, seen = [[start]], {start}
    for path in queue:
        if cell(path[-1]) in rails["places"].get(place, []):
            return path[1:]
        for step in rails["exits"].get(path[-1], []):
            if step not in seen:
                seen.add(step)
                queue.append(path + [step])
    return None


def decide(view, rails):
    sections = {cell(at): section["positions"] for section in rails["sections"] for at in section["positions"]}
    others = [position(train) for train in view["block_occupancy"]]

    def is_free(step):
        """Nobody stands on its cell, or faces it in its section."""
        forward = sections.get(cell(step), [])
        return not any(
            cell(other) == cell(step) or (sections.get(cell(other)) == forward and (other in forward) != (step in forward))
            for other in others
        )

    stalled = {train["id"] for train in view["block_occupancy"] if train.get("stalled", 0) >= PATIENCE_TICKS}
    orders = []
    for train in (train for train in view["your_trains"] if train["id"] in stalled):
        exits = []
        for via in [train["target"], *rails["places"]]:
            out = route(rails, position(train), via)
            onward = route(rails, out[-1], train["target"]) if out and is_free(out[0]) else None
            if onward is not None:
                exits.append((len(out + onward), via))
        if exits:
            _, via = min(exits, key=lambda found: found[0])
            orders.append({"train": train["id"], "verb": "route", "via": via})
            print(train["id"], "leaves by", via, file=sys.stderr)
    return {"orders": orders}


for line in sys.stdin:
    request = json.loads(line)
    # Without the flush, Python would hold the reply back in its buffer.
    print(json.dumps({**decide(request["view"], request["map"]), "reply_to": request["id"]}), flush=True)
