"""A Gridlock policy. It holds vans in the depot while the streets are jammed, and steers the rest round queues."""

import json
import sys
from typing import Literal, TypedDict


class City(TypedDict):
    jam_index: int


class View(TypedDict):
    city: City


class Plan(TypedDict):
    congestion_weight: int
    patience: int
    dispatch: int
    spread: int
    priority: Literal["near", "far", "fifo"]
    note: str


# Waiting at a red light counts, so a city that flows freely reads about this.
FREE_FLOW_JAM = 30


def decide(view: View) -> Plan:
    excess = max(0, view["city"]["jam_index"] - FREE_FLOW_JAM)
    return {
        "congestion_weight": min(100, 40 + 3 * excess),
        "patience": 30,
        "dispatch": max(40, 100 - excess),
        "spread": 40,
        "priority": "near",
        "note": f"{excess} over free flow",
    }


for line in sys.stdin:
    request = json.loads(line)
    # Without the flush, Python would hold the reply back in its buffer.
    print(json.dumps({**decide(request["view"]), "reply_to": request["id"]}), flush=True)
