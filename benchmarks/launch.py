"""Run a command and write its time and peak memory as JSON: launch.py REPORT COMMAND...

Linux starts a child's peak memory at its parent's, so the parent must be as small as this.
"""

import json
import os
import sys
import time

report, *command = sys.argv[1:]
start = time.perf_counter()
_, status, usage = os.wait4(os.posix_spawnp(command[0], command, os.environ), 0)
cost = {
    "seconds": time.perf_counter() - start,
    "cpu_seconds": usage.ru_utime + usage.ru_stime,
    "peak_mib": usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10),
}
with open(report, "w") as file:  # noqa: PTH123
    json.dump(cost, file)
sys.exit(os.waitstatus_to_exitcode(status))
