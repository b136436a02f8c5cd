"""Class lists and gradebooks."""

from hand_ins import (
    WRONG,
    lesson_5,
    zipped,
)

from tetris_edu._grading.roster import Roster
from tetris_edu._grading.students import Students
from tetris_edu._notebooks.entries import Upload

NAME, FIVE, FOUR = "05_save_and_clear.ipynb", lesson_5(), lesson_5(WRONG)
CANVAS = """\
Student,ID,SIS User ID,SIS Login ID,Section,Essay (55),Current Score
,,,,,Manual Posting,
    Points Possible,,,,,10.00,(read only)
"Lee, Ann",12,007,al,7b,8.50,85.00
"Lee, Ann",13,008,al2,7b,EX,
"Ng, Bo",14,009,bn,7b,-1.00,
"""
ON_CANVAS = {f"leeann_12_70_{NAME}": FIVE, f"leeann_LATE_13_71_{NAME}": FOUR}


def upload(name, data):
    return Upload(name=name, size=len(data), data=data)


def roster_of(data):
    return Roster(upload("list", data.encode() if isinstance(data, str) else data))


CLASS = """\
Name,Student ID,Email
"Lee, Ann",0412,alee@school.example
Zoë Müller,0413,
Li Wei,0414,
Li Wei,0415,
王小明,0416,
Bo Ng,0417,
王明,0418,
Иван Петров,0419,
"""


def matched(files, roster=CLASS):
    """The names of those who got a hand-in, and for each other hand-in, whose it may be."""
    found = Students(upload("in.zip", zipped(files)), roster_of(roster))
    sure = [student.name for student in found.students if student.hand_ins and student.person]
    asked = [question for question in found.questions if not question.answer]
    return sure, {question.hand_ins[0].called: [person.name for person in question.maybe] for question in asked}
