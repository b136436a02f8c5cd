"""How often a check marks a faulty line, on model-written answers whose writers marked the faulty lines.

python benchmarks/lines.py [unseen|practice] [--cards]

--cards prints each answer's stated fault beside what the check says, so that the names can be judged.
"""

import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from stored import marked_answers
from student import run

from tetris_edu._checking.judge import judge, passes
from tetris_edu._exercises import EXERCISES


def main(which, cards):
    answers = marked_answers(f"marked_answers_{which}.txt")
    bare = {name: replace(exercise, slips=[]) for name, exercise in EXERCISES.items()}  # as a teacher's own are
    lines, named, seconds = {"all": Counter(), "wrong result": Counter()}, Counter(), []
    for number, (name, faulty, fault, source) in enumerate(answers, 1):
        passes(EXERCISES[name], run(source)[name])  # the first call makes the cases
        began = time.process_time()
        result = judge(EXERCISES[name], run(source)[name])
        seconds.append(time.process_time() - began)
        mark = "no line" if result.line is None else "faulty line" if result.line in faulty else "innocent line"
        lines["all"][mark] += 1
        lines["wrong result"][mark] += result.status == "wrong"
        is_catalogued = result.diagnosis and result.diagnosis.advice in [slip.message for slip in EXERCISES[name].slips]
        general = judge(bare[name], run(source)[name]) if is_catalogued else result
        named["with the catalogues"] += result.mistake is not None
        named["by general detectors alone"] += general.mistake is not None
        if cards:
            print(f"{number} {name}, {result.status}, {mark} {result.line} {sorted(faulty)}: {fault}")
            print(f"    {result.mistake}: {result.diagnosis and result.diagnosis.message}")
            print(f"    alone: {general.mistake}", flush=True)
    for group, counts in lines.items():
        print(f"{group} ({counts.total()}):", ", ".join(f"{mark} {count}" for mark, count in sorted(counts.items())))
    print("some name:", ", ".join(f"{how} {count}" for how, count in named.items()))
    print(f"processor time of a check: median {median(seconds):.2f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    main("practice" if "practice" in sys.argv else "unseen", "--cards" in sys.argv)
