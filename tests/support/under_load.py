"""python tests/support/under_load.py: stored answers keep their slips when Python gets a quarter of a core.

It is stopped for the other three quarters, which to the clock is the same as three busy neighbors, and costs nothing.
"""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

os.environ.pop("FULL_SWEEPS", None)  # a seeded quarter of them, since each takes four times as long
tests = [str(Path(__file__).parents[1] / "unit/test_slips.py"), "-k", "a_right_answer or a_wrong_answer"]
run = subprocess.Popen([sys.executable, "-m", "pytest", "--quiet", "-p", "no:cacheprovider", *tests])
try:
    while run.poll() is None:
        run.send_signal(signal.SIGSTOP)
        time.sleep(0.06)
        run.send_signal(signal.SIGCONT)
        time.sleep(0.02)
finally:
    run.kill()
sys.exit(run.returncode)
