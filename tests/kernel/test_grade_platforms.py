"""gradebook.csv, from the command."""

import re
import subprocess

from hand_ins import (
    GRADE,
    grade,
    graded_in_memory,
    part,
    write,
    zipped,
)
from rosters import CANVAS, FIVE, NAME, ON_CANVAS


def test_canvas_gets_who_each_student_is_and_our_columns_with_their_points(tmp_path):
    write(tmp_path, {"in.zip": zipped(ON_CANVAS | {f"who_99_72_{NAME}": FIVE}), "list.csv": CANVAS.encode()})
    marks = grade(tmp_path / "in.zip", tmp_path / "out", "--lessons", "4-5", "--roster", str(tmp_path / "list.csv"))
    totals = {"Lee, Ann (12)": "5", "Lee, Ann (13)": "4", "Ng, Bo": "", "who": "5"}
    assert {name: row["total"] for name, row in marks.items()} == totals
    assert (tmp_path / "out/gradebook.csv").read_text(encoding="utf-8-sig").splitlines() == [
        "Student,ID,SIS User ID,SIS Login ID,Section,Tetris lesson 5,Tetris total",
        "    Points Possible,,,,,5,9",
        '"Lee, Ann",12,007,al,7b,5,5',
        '"Lee, Ann",13,008,al2,7b,4,4',
        '"Ng, Bo",14,009,bn,7b,,',
    ]
    report = (tmp_path / "out/report.html").read_text(encoding="utf-8")
    assert ">Ng, Bo<" in part(report, "Handed in nothing") and "<b>who</b>" in part(report, "Whose is this?")
    assert re.findall(r'class="subtotal">(\d)', report) == ["5", "4", "5"] and ">of 5<" in report
    assert "The roster has 3 students" in report and "lessons that nobody answered: 4." in report


def test_the_command_warns_of_replaced_marks_and_of_lessons_that_nobody_answered(tmp_path):
    write(tmp_path, {"in/Ann Lee/5.ipynb": FIVE, "list.csv": b"Name,Tetris\nAnn Lee,1\n"})
    command = [*GRADE, "in", "--out", "out", "--lessons", "5,8", "--roster", "list.csv"]
    unanswered, replaced = re.findall("Warning: (.*)", subprocess.check_output(command, cwd=tmp_path, text=True))
    assert "nobody answered: 8." in unanswered and '1 in "Tetris"' in replaced
    assert f"<b>{unanswered}" in graded_in_memory(tmp_path / "in", lessons=[5, 8])["report.html"]
