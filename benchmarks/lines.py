"""How often a check marks a faulty line, on model-written answers whose writers marked the faulty lines.

python benchmarks/lines.py [unseen|practice|FILE] [--cards]

A FILE has the form of tests/data/marked_answers_unseen.txt. --cards prints each answer and its stated fault beside what
the check says, so that the names can be judged.
"""

import argparse
import ast
import functools
import sys
import time
from collections import Counter
from dataclasses import replace
from pathlib import Path
from statistics import median

sys.path.insert(0, str(Path(__file__).parents[1] / "tests" / "support"))

import nbformat
from stored import marked_answers
from student import run

from tetris_edu._checking.judge import judge, passes
from tetris_edu._exercises import EXERCISES


@functools.cache
def given_functions(lesson):
    """Those that the lesson's own boxes define, which an answer may call."""
    (path,) = (Path(__file__).parents[1] / "lessons").glob(f"{lesson:02}_*.ipynb")
    boxes = [ast.parse(cell.source) for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    functions = [line for box in boxes for line in box.body if isinstance(line, ast.FunctionDef)]
    return [ast.unparse(function) for function in functions if function.name not in EXERCISES]


def written(answer):
    return run(*given_functions(EXERCISES[answer.name].lesson), answer.source)[answer.name]


def print_card(number, answer, result, mark):
    print(f"### {number} {answer.name}")
    for at, line in enumerate(answer.source.rstrip().splitlines(), 1):
        print(f"{'→' if at == result.line else ' '} {at:>2}  {line}")
    print(f"stated fault, on lines {sorted(answer.lines)}: {answer.fault}")
    print(f"slip: {result.mistake} ({result.status})")
    print("message:", *result.text.split())
    print(f"marked line: {result.line} ({mark})\n", flush=True)


def main(which, cards):
    answers = marked_answers(Path(which).resolve() if Path(which).is_file() else f"marked_answers_{which}.txt")
    bare = {name: replace(exercise, slips=[]) for name, exercise in EXERCISES.items()}  # as a teacher's own are
    lines, named, seconds, passed = {"all": Counter(), "wrong result": Counter()}, Counter(), [], []
    for number, answer in enumerate(answers, 1):
        name, faulty = answer.name, answer.lines
        passes(EXERCISES[name], written(answer))  # the first call makes the cases
        began = time.process_time()
        result = judge(EXERCISES[name], written(answer))
        seconds.append(time.process_time() - began)
        if result.passed:
            passed.append(number)
        mark = "no line" if result.line is None else "faulty line" if result.line in faulty else "innocent line"
        lines["all"][mark] += 1
        lines["wrong result"][mark] += result.status == "wrong"
        is_catalogued = any(slip.seen in result.text for slip in EXERCISES[name].slips)
        general = judge(bare[name], written(answer)) if is_catalogued else result
        named["with the catalogues"] += result.mistake is not None
        named["by general detectors alone"] += general.mistake is not None
        if cards:
            print_card(number, answer, result, mark)
    for group, counts in lines.items():
        print(f"{group} ({counts.total()}):", ", ".join(f"{mark} {count}" for mark, count in sorted(counts.items())))
    print("some name:", ", ".join(f"{how} {count}" for how, count in named.items()))
    print("passed, though marked as wrong:", passed or "none")
    print(f"processor time of a check: median {median(seconds):.3f} s, longest {max(seconds):.2f} s")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(usage=__doc__)
    parser.add_argument("which", nargs="?", default="unseen")
    parser.add_argument("--cards", action="store_true")
    main(**vars(parser.parse_args()))
