"""What breakpoint() calls under `signalbox ask --inspect`, where standard input and output carry the requests."""

import os
import pdb
import select
import sys

PAUSE, KEYBOARD, SCREEN = 4, 5, 6


def set_trace(*_args, **_options):
    # The turns before the one that was asked for only rebuild the policy's memory.
    if select.select([PAUSE], [], [], 0)[0]:
        debugger.set_trace(sys._getframe(1))


# Node leaves a terminal non-blocking, and pdb would take an empty read for the end of its input.
os.set_blocking(KEYBOARD, True)
debugger = pdb.Pdb(stdin=os.fdopen(KEYBOARD), stdout=os.fdopen(SCREEN, "w", buffering=1), nosigint=True)
