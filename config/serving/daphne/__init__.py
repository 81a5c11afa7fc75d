"""Every override of Daphne, Twisted and Autobahn. `tests/processes/test_overrides.py` lists them.

Daphne takes the reactor that it finds as it is imported, so this installs one on a faster loop.
"""

import sys
import time

from twisted.internet import asyncioreactor, main

if sys.platform == "win32":
    from config.serving.windows_loop import Loop
else:
    from uvloop import Loop

loop = Loop()
reactor = asyncioreactor.AsyncioSelectorReactor(loop)
# By the system's clock, setting it back an hour would stop all of Twisted's timers for as long.
reactor.seconds = time.monotonic
# Each read would set up a context for Twisted's log. The reactor catches its errors anyway.
asyncioreactor.callWithLogger = lambda _, work, *arguments: work(*arguments)  # type: ignore[attr-defined]
main.installReactor(reactor)
