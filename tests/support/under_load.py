"""python tests/support/under_load.py: beside three busy processes on its core, stored answers keep their slips."""

import os
import subprocess
import sys
from pathlib import Path

os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})  # Linux only; the children inherit it
os.environ.pop("FULL_SWEEPS", None)  # a seeded quarter of them, since each takes four times as long
busy = [subprocess.Popen([sys.executable, "-c", "while True: pass"]) for _ in range(3)]
try:
    tests = [str(Path(__file__).parents[1] / "unit/test_slips.py"), "-k", "a_right_answer or a_wrong_answer"]
    sys.exit(subprocess.run([sys.executable, "-m", "pytest", "--quiet", *tests]).returncode)
finally:
    for process in busy:
        process.kill()
