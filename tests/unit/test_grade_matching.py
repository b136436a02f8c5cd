"""Whose, on the class list, each hand-in is."""

import cProfile
import pstats
from random import Random

import pytest
from hand_ins import (
    download,
    graded_in_memory,
    results_of,
    write,
    zipped,
)
from rosters import CANVAS, CLASS, FIVE, FOUR, NAME, matched, roster_of, upload

from tetris_edu._grading.points import Decisions
from tetris_edu._grading.students import Students


@pytest.mark.parametrize(
    ("file", "typed", "student"),
    [
        ("ann lee.zip", "", "Lee, Ann"),
        ("7b_Ann_Lee_homework2.zip", "", "Lee, Ann"),
        ("leeann_9_70_x.zip", "", "Lee, Ann"),
        ("Ann.zip", "Ann Lee", "Lee, Ann"),
        ("412.zip", "", "Lee, Ann"),
        ("T_alee_attempt_2025-03-01-10-00-00_x.zip", "", "Lee, Ann"),
        ("Zoe Muller.zip", "", "Zoë Müller"),
        ("0415_Li Wei.zip", "", "Li Wei (0415)"),
        ("作业.zip", "王明", "王明"),
        ("Hausaufgabe.zip", "Ann Lee 7b", "Lee, Ann"),
        ("Ann Lee.zip", "Ann", "Lee, Ann"),
        ("Ann Lee - loops.zip", "", "Lee, Ann"),
        ("loops - Ann Lee.zip", "", "Lee, Ann"),
        ("ann_lee_loops_final.zip", "", "Lee, Ann"),
        ("AnnLeeHomework.zip", "", "Lee, Ann"),
        ("Ann Lee Lektion 4.zip", "", "Lee, Ann"),
        ("Домашнее задание - Петров Иван.zip", "", "Иван Петров"),
        ("王明_第4课.zip", "", "王明"),
        ("王明第4课.zip", "", "王明"),
        ("高一3班王明作业.zip", "", "王明"),
        ("王明的俄罗斯方块.zip", "", "王明"),
        ("俄罗斯方块王小明最终版.zip", "", "王小明"),
        ("0416王小明.zip", "", "王小明"),
        ("小明 王_3_assignsubmission_file_x.zip", "", "王小明"),
    ],
)
def test_a_sure_match(file, typed, student):
    assert matched({file: download(typed, {NAME: FIVE})}) == ([student], {})


@pytest.mark.parametrize(
    ("file", "typed", "maybe"),
    [
        ("Ann.zip", "", ["Lee, Ann"]),
        ("Zoe Mueller.zip", "", ["Zoë Müller"]),
        ("Li Wei.zip", "", ["Li Wei", "Li Wei"]),
        ("王晓明.zip", "", ["王小明", "王明"]),
        ("王明华_第4课.zip", "", ["王明"]),
        ("欧王小明.zip", "", ["王小明"]),
        ("Mary Ann Lee.zip", "", ["Lee, Ann"]),
        ("Ann Lee-Smith 04_collision.zip", "", ["Lee, Ann"]),
        ("Joann Lee.zip", "", ["Lee, Ann"]),
        ("Ann Lee and Bo Ng.zip", "", ["Lee, Ann", "Bo Ng"]),
        ("Ann Lee.zip", "Annie", ["Lee, Ann"]),
        ("Bo.zip", "Ann Lee", ["Lee, Ann"]),
        ("Bo Ng.zip", "Ann Lee", ["Bo Ng", "Lee, Ann"]),
        ("0412_Bo Ng.zip", "", ["Bo Ng", "Lee, Ann"]),
        ("smithjo_412_70_x.zip", "", []),  # Canvas's own number is no student number
        ("Nobody.zip", "", []),
    ],
)
def test_a_doubtful_match_is_shown_and_not_made(file, typed, maybe):
    sure, doubtful = matched({file: download(typed, {NAME: FIVE})})
    assert not sure and list(doubtful.values()) == [maybe]


def test_two_hand_ins_for_one_student_wait_until_the_teacher_settles_them():
    files = {"Bo Ng.zip": download("Bo Ng", {NAME: FIVE}, id="a"), "Bo Ng (1).zip": download("Bo Ng", {}, id="b")}
    assert matched(files) == ([], {"Bo Ng (a)": ["Bo Ng"], "Bo Ng (b)": ["Bo Ng"]})
    assert matched(files, "Name,Hand-in\nBo Ng,Bo Ng (a); Bo Ng (1).zip") == (["Bo Ng"], {})


def test_a_students_files_are_joined_whatever_words_are_round_their_name():
    files = [
        "王明_第4课",
        "王明_第5课",
        "Ann Lee - 01_region",
        "Ann Lee - loops",
        "Ann Lee Schleifen",
        "Bo Ng Schleifen",
    ]
    assert matched({f"{name}.ipynb": FIVE for name in files}) == (["Bo Ng", "Lee, Ann", "王明"], {})


def test_two_names_with_one_id_are_two_students():
    files = {f"{name}.zip": download(name, {NAME: FIVE}, id="a") for name in ("Li Wei", "Li Li")}
    assert matched(files, "Name\nLi Wei\nLi Li") == (["Li Li", "Li Wei"], {})
    assert matched(files, "Name\nLi Wei") == (["Li Wei"], {"Li Li": ["Li Wei"]})


def test_the_list_finds_a_class_and_folders_that_are_named_by_number():
    files = {f"七年级/1/{NAME}": FIVE, f"七年级/2/{NAME}": FIVE, f"张三/{NAME}": FIVE}
    assert matched(files, "學號,姓名\n1,李四\n2,王五\n3,张三") == (["张三", "李四", "王五"], {})


def test_namesakes_have_no_page_until_the_teacher_has_answered(tmp_path):
    files = {
        f"in/Li Wei{n}.zip": download("Li Wei", {NAME: book}, id=n or "x") for n, book in (("", FIVE), (" (1)", FOUR))
    }
    write(tmp_path, files | {"in/05.ipynb": FIVE, "list.csv": b"Name,ID\nLi Wei,101\nLi Wei,102\nBo,103"})
    results = results_of(tmp_path / "in", tmp_path / "list.csv")
    assert [name for name in results.files() if "feedback/" in name] == ["feedback/05.html", "feedback/Bo.html"]
    assert [question.why for question in results.found.questions][1:] == [
        "The roster has several students of this name."
    ] * 2
    people = reversed(results.roster.people)
    whose = {question.hand_ins[0].key: [next(people).key] for question in results.found.questions}
    made = graded_in_memory(tmp_path / "in", tmp_path / "list.csv", decisions=Decisions(whose=whose))
    assert made["gradebook.csv"].split("\r\n")[1:4] == ["Li Wei,101,5,5", "Li Wei,102,4,4", "Bo,103,5,5"]
    assert "feedback/Li Wei _101_.html" in made


def test_a_namesake_from_another_canvas_class_is_not_matched():
    assert matched({f"ngbo_99_70_{NAME}": FIVE}, CANVAS) == ([], {"ngbo": ["Ng, Bo"]})


def test_a_moodle_group_is_not_the_student_who_has_its_number():
    worksheet = "Identifier,Full name,Grade\nParticipant 3,Ann Lee,"
    assert matched({f"Red_3_assignsubmission_file/{NAME}": FIVE}, worksheet) == ([], {"Red": []})


def test_the_work_of_matching_grows_in_line_with_the_class():
    def calls(count):
        rng = Random(0)
        names = [f"{''.join(rng.choices('abcdefgh', k=8))} Wang" for _ in range(count)]
        files = {f"{name}{'x' * (at % 2)}.zip": download(name[:8], {}) for at, name in enumerate(names)}
        with cProfile.Profile() as profile:
            sure, doubtful = matched(files, "\n".join(["Name", *names]))
        assert len(sure) == len(doubtful) == count / 2
        return pstats.Stats(profile).total_calls

    assert calls(300) < 11 * calls(30)


@pytest.mark.parametrize(
    ("files", "sure", "asked"),
    [
        (["Ann Lee", "late/Bo Ng", "late/Cy"], ["Bo Ng", "Lee, Ann"], ["Cy"]),
        (["Ann Lee", "late/Bo Ng", "late/05_save_and_clear"], ["Bo Ng", "Lee, Ann"], ["05_save_and_clear"]),
        (["1班/王明", "1班/李思", "2班/王小明"], ["王小明", "王明"], ["李思"]),
        (["3班/王明", "第5课"], ["王明"], ["第5课"]),
        (["Bo Ng", "Ann/Ann Lee", "Ann/05_save_and_clear"], ["Bo Ng", "Lee, Ann"], []),
    ],
)
def test_a_listed_name_on_one_file_does_not_claim_the_files_beside_it(files, sure, asked):
    found, questions = matched({f"{name}.ipynb": FIVE for name in files})
    assert (found, list(questions)) == (sure, asked)


@pytest.mark.parametrize(
    ("roster", "file"),
    [
        ("Name\nأحمد علي", "محمد أحمد علي"),
        ("Name\nराम कुमार", "राम कुमार शर्मा"),
        ("Name\nNguyễn Thị Thúy", "Nguyễn Thị Thùy"),
        ("Name\nNguyễn Văn Hùng", "loops - Nguyễn Văn Hưng"),
        ("Name\nAnn Lee\nLeeann Fox", "Leeann"),
        ("ID,Name\n2024,Ann Lee\n2025,Bo Ng", "Tetris 2025"),
    ],
)
def test_a_name_that_may_be_anothers_is_a_question(roster, file):
    sure, asked = matched({f"{file}.ipynb": FIVE}, roster)
    assert not sure and len(asked) == 1


def test_a_zip_of_namesakes_is_opened_beside_a_late_hand_in():
    namesakes = zipped({f"Li Wei ({n}).zip": download("Li Wei", {NAME: FIVE}, id=n) for n in "12"})
    sure, asked = matched({"class.zip": namesakes, "Bo Ng.ipynb": FIVE})
    assert (sure, list(asked)) == (["Bo Ng"], ["Li Wei (1)", "Li Wei (2)"])
    found = (
        Students(upload("class.zip", data), roster_of(CLASS))
        for data in (namesakes, zipped({"c.zip": namesakes, "Bo Ng.ipynb": FIVE}))
    )
    before, after = ([question.hand_ins[0].key for question in each.questions] for each in found)
    assert before == after  # so the teacher's answers still hold
