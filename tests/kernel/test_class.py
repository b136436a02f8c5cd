"""The class's server, by its requests: who may do what, what is kept, and what the teacher is shown."""

import csv
import io
import os
import shutil
import socket
import subprocess
import sys
import threading
import time
from pathlib import Path
from urllib.parse import urlsplit

import pytest
import requests
from classroom import NAME, NO_PROGRAM, Server, Student, checked, command, lesson_with
from hand_ins import contents, grade, notebook, results_of, solutions, write
from keeping import work_of
from sweeps import long

from tetris_edu._notebooks.entries import CLASS
from tetris_edu._server.work import MOST_BYTES

RIGHT = solutions(4)
WRONG = "def collides(board, piece):\n    pass"


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with Server("class", tmp_path_factory.mktemp("class"), "--lessons", "0-4") as server:
        yield server


def refusal(*words):
    done = subprocess.run(command(*words), capture_output=True, text=True, timeout=60)
    assert done.returncode == 1 and "Traceback" not in done.stderr
    return done.stderr


def test_a_student_has_only_their_own_files(server):
    ann, bo = server.join("Ann"), server.join("Bo")
    assert ann.put(data := lesson_with({"write-collides": WRONG})).ok and ann.put(b"A = 1", "ideas/王.py").ok
    assert ann.get().content == data == (server.folder / "students/Ann" / NAME).read_bytes()
    assert set(server.sign_in("Ann").me()["files"]) == {NAME, "ideas/王.py"}
    assert bo.get().status_code == 404 and bo.me()["files"] == {}
    bo.http.headers["Authorization"] = bo.http.headers["Authorization"].replace(bo.key, ann.key)
    assert {
        bo.get().status_code,
        bo.put(b"").status_code,
        server.http.get(f"{server.students}class/me").status_code,
    } == {401}


@pytest.mark.parametrize(
    "path",
    [
        *("../Ann/a.py", "/a.py", "a/../../a.py", "..\\a.py", "C:a.py", "a\0.py", "CON.py", "a /b.py", ".hidden.py"),
        *("a.exe", "a.html", "tetris_edu.json", "tetris-history/a.py", "a/b/c/d/e.py", "a" * 300 + ".py"),
    ],
)
def test_a_path_that_is_not_plain_is_refused(server, path):
    student = server.join(f"Path {os.urandom(4).hex()}")
    before = contents(server.folder)
    assert student.put(b"x", path).status_code == 400 and contents(server.folder) == before


@pytest.mark.skipif(os.name == "nt", reason="Windows lets few users make a link")
def test_no_link_is_followed_and_no_file_is_replaced_by_its_twin(server, tmp_path):
    student = server.join("Linked")
    assert student.put(b"mine", "a.py").ok and student.put(b"other", "A.py").status_code == 400
    (server.folder / "students/Linked/out").symlink_to(write(tmp_path, {"b.py": b"the teacher's"}))
    assert student.get("out/b.py").status_code == 404 and student.put(b"x", "out/c.py").status_code == 400
    assert list(student.me()["files"]) == ["a.py"] and contents(tmp_path) == {"b.py": b"the teacher's"}


def test_the_teachers_page_needs_its_key_its_host_and_its_origin(server):
    get, bare = server.http.get, server.teacher.partition("?")[0]
    assert get(server.teacher).ok and urlsplit(server.teacher).hostname == "127.0.0.1"
    refused = [
        get(bare),
        get(f"{bare}?key=x"),
        get(f"{bare}x/now"),
        get(f"{bare}/now"),
        get(f"{bare}x/paper/keys.html"),
    ]
    refused += [get(server.teacher, headers={"Host": "school.example"})]
    refused += [server.http.post(f"{server.desk}do/add", json={"name": "X"}, headers={"Origin": server.students[:-1]})]
    assert {each.status_code for each in refused} == {403}
    key = server.teacher.partition("=")[2]
    for path in (f"{key}/now", "paper/keys.html", "marking.html", CLASS, "students/Ann/" + NAME):
        assert get(server.students + path).status_code == 404
    assert os.name == "nt" or (server.folder / CLASS).stat().st_mode & 0o077 == 0


def test_another_host_or_origin_gets_nothing(server):
    student, get = server.join("Origin"), server.http.get
    assert get(server.students, headers={"Host": "teacher-pc.local:80"}).ok
    assert get(server.students, headers={"Host": "rebound.example"}).status_code == 403
    assert get(f"{server.students}class/names", headers={"Origin": "http://10.0.0.9"}).status_code == 403
    origins = ["https://site.example", "null", "http://10.0.0.9"]
    assert [student.ask("GET", "me", headers={"Origin": each}).status_code for each in origins] == [403, 403, 401]


def test_guessing_is_slowed_a_new_code_ends_the_old_and_signing_out_ends_the_token(server):
    student = server.join("Guessed")
    key, code = server.entry("Guessed")

    def attempt(typed):
        return server.http.post(f"{server.students}class/sign-in", json={"key": key, "code": typed}).status_code

    assert attempt(f" {code[:3].lower()}-{''.join(chr(ord(char) + 0xFEE0) for char in code[3:])}") == 200
    assert [attempt(typed) for typed in ["", "王", "A", "B", "C", code]] == [403] * 5 + [429]
    assert server.do("reset", student=key).ok and attempt(code) == 403 and student.get().status_code == 401
    student = server.sign_in("Guessed")
    assert student.ask("POST", "sign-out").ok and student.get().status_code == 401


def test_each_limit_is_a_quick_refusal(server):
    student = server.join("Greedy")
    with socket.create_connection(("127.0.0.1", urlsplit(server.students).port), 5) as line:
        headers = f"Host: {urlsplit(server.students).netloc}\r\nAuthorization: {student.http.headers['Authorization']}"
        line.sendall(
            f"PUT /class/files/a.py HTTP/1.1\r\n{headers}\r\nContent-Length: {MOST_BYTES + 1}\r\n\r\n".encode()
        )
        assert b" 413 " in line.recv(1000)
    assert all(student.put(bytes(MOST_BYTES), f"{number}.txt").ok for number in range(5))
    assert "50 MB" in student.put(b"x", "more.txt").json()["error"]
    assert any(student.ask("GET", "me").status_code == 429 for _ in range(600))
    write(server.folder / "students/Many", {f"{number}.txt": b"" for number in range(200)})
    assert "200 files" in server.join("Many").put(b"x", "more.txt").json()["error"]


def test_two_computers_meet_in_a_merge_that_runs_no_code(server, tmp_path):
    first, second = server.join("Twice"), server.sign_in("Twice")
    ran = f"open({str(tmp_path / 'ran')!r}, 'w')\n{WRONG}"
    assert first.put(checked("collides", RIGHT["collides"])).ok
    assert second.put(lesson_with({"write-collides": ran, "write-try_move": RIGHT["try_move"]})).ok
    work = work_of(server.folder / "students/Twice" / NAME)
    assert work == {"write-collides": RIGHT["collides"], "write-try_move": RIGHT["try_move"], "kept": [ran]}
    assert not (tmp_path / "ran").exists()
    assert first.put(b"A = 1", "a.py").ok and second.put(b"A = 2", "a.py").ok
    assert first.ask("DELETE", "files/a.py", headers={"If-Match": first.versions["a.py"]}).ok  # it has changed since
    assert {first.get(path).content for path in first.me()["files"] if path.endswith(".py")} == {b"A = 1", b"A = 2"}
    assert second.ask("DELETE", "files/a.py", headers={"If-Match": second.versions["a.py"]}).ok
    history = contents(server.folder / "students/Twice/tetris-history")
    assert first.get("a.py").status_code == 404 and {b"A = 2", checked("collides", RIGHT["collides"])} <= {
        *history.values()
    }


def test_lessons_and_solutions_change_with_no_restart(server):
    student = server.join("Waiting")
    assert "05_save" not in server.http.get(server.students).text and student.me()["solutions"]
    assert server.do("choose", lessons=[], solutions=False, is_open=True).status_code == 400
    assert server.do("choose", lessons=[0, 1, 2, 3, 4, 5], solutions=False, is_open=False).ok
    front, told = server.http.get(server.students), student.me()
    assert "05_save" in front.text and front.headers["Content-Encoding"] == "gzip" and not told["solutions"]
    files = [
        server.http.get(f"{server.students}{told['handouts']}/{name}.ipynb.txt")
        for name in ("05_save_and_clear", "06_game_over")
    ]
    assert [each.status_code for each in files] == [200, 404]
    assert server.http.post(f"{server.students}class/join", json={"name": "Uninvited"}).status_code == 403


def test_the_teacher_sees_hands_first_then_who_is_stuck_and_what_they_share(tmp_path):
    with Server("class", tmp_path) as server:
        ann, bo, cy, di, ed = map(server.join, ["Ann", "Bo", "Cy", "Di", "Ed"])
        failing = {"slip": "no_return", "when": 9_000_000}
        ann.put(checked("collides", WRONG, "wrong", streak=3, since=8_880_000, **failing))
        bo.put(checked("try_move", "def try_move(*_): pass", "wrong", streak=4, since=8_400_000, **failing))
        cy.put(checked("collides", RIGHT["collides"]))
        di.put(checked("collides", WRONG, "wrong", slip="<b>", streak=10**400, since=1, when=10**400))
        di.put(b'{"cells": [1], "metadata": {"tetris_edu": {"progress": 5, "exercises": 5}}}', "odd.ipynb")
        ed.put(checked("collides", RIGHT["collides"]).replace(b"return False", b"return 0", 99))
        os.utime(tmp_path / "students/Di" / NAME, (1e9, 1e9))
        cy.ask("POST", "hand", json={"is_up": True, "exercise": "try_move"})
        now = server.now()
        assert [each["name"] for each in now["columns"]][:2] == ["collides", "try_move"]
        assert [row["states"][:2] for row in now["rows"]] == ["30", "03", "40", "30", "10"]
        assert [(line["name"], line["minutes"]) for line in now["help"]] == [("Cy", 0), ("Bo", 10), ("Ann", 2)]
        assert [(each["count"], each["slip"]) for each in now["slips"]] == [(2, now["help"][1]["slip"])]
        assert server.do("comment", student=ann.key, exercise="collides", text="<b>Look</b>").ok
        cell = server.http.get(f"{server.desk}cell", params={"student": ann.key, "exercise": "collides"}).json()
        assert (cell["code"], cell["comment"]) == (WRONG, "<b>Look</b>") and bo.me()["comments"] == {}
        assert server.do("lower", student=cy.key).ok and not cy.me()["has_hand_up"]


@long
def test_a_roster_is_added_once_and_marks_points_and_feedback_follow_each_student(tmp_path):
    write(tmp_path, {"list.csv": "学号,姓名\n1,李伟\n2,李伟\n3,Ann Lee\n4,Gone\n".encode("gb18030")})
    words = "class", tmp_path / "7b", "--roster", tmp_path / "list.csv"
    with Server(*words) as server:
        assert server.do("mark", lessons=[], column="").json()["error"] == "Nobody has saved any work yet."
        first, second, ann = map(server.sign_in, ["李伟", "李伟 (2)", "Ann Lee"])
        second.put(lesson_with({"write-collides": RIGHT["collides"]}))
        first.put(lesson_with({"write-collides": WRONG}))
        for name in ("李伟/a.ipynb", "Bo Ng.ipynb", "annlee_12_345_b.ipynb"):  # none of which makes it somebody else's
            assert ann.put(notebook(RIGHT["try_move"], RIGHT["try_rotate"]), name).ok
        told = server.do("mark", lessons=[], column="").json()
        book = server.http.get(f"{server.desk}result?name=gradebook.csv").content.decode("utf-8-sig")
        assert [row[-1] for row in csv.reader(io.StringIO(book))][1:] == ["0", "1", "2", ""] and not told["warnings"]
        [keys] = [
            row.keys.writes
            for row in results_of(server.folder, server.folder / "given/roster/list.csv").summary.rows
            if row.name == "Ann Lee"
        ]
        given = {"points": [None] * 5, "task": "", "comment": "Well tested.", "work": "", "when": 1}
        assert server.do("decide", decisions={"format": 3, "whose": {}, "students": dict.fromkeys(keys, given)}).ok
        assert (
            server.do("rename", student=ann.key, name="Annie").ok
            and server.do("remove", student=server.entry("Gone")[0]).ok
        )
        server.kill()
        server.start(*words)
        assert [row["name"] for row in server.now()["rows"]] == ["Annie", "李伟", "李伟 (2)"]
        assert server.do("mark", lessons=[], column="").ok and ann.ask("GET", "feedback").status_code == 404
        assert server.do("release").json() == {"count": 3}
        assert ["Well tested." in each.ask("GET", "feedback").text for each in (ann, first)] == [True, False]
        assert server.do("withdraw").ok and not ann.me()["has_feedback"]
    marks = grade(tmp_path / "7b/students", tmp_path / "marks")
    assert {name: row["total"] for name, row in marks.items()} == {"Annie": "2", "李伟": "0", "李伟 (2)": "1"}


def test_with_no_list_a_name_gets_a_folder_of_its_own_and_removed_work_is_kept(tmp_path):
    write(tmp_path / "students", {"Earlier/a.py": b"somebody's"})
    with Server("class", tmp_path) as server:

        def join(name):
            return server.http.post(f"{server.students}class/join", json={"name": name})

        names = ["Earlier", "../..a", "<b>Bo</b>", "NUL", "tetris-history", "=1+1", "A/B", "A:B"]
        students = [Student(server, join(name).json()) for name in names]
        assert all(
            each.me()["files"] == {} and each.put(name.encode(), "a.py").ok
            for each, name in zip(students, names, strict=True)
        )
        assert len(list(tmp_path.glob("students/*/a.py"))) == len(names) + 1
        assert [join(name).status_code for name in ("  ", "earlier", 5)] == [400] * 3
        assert "<b>Bo" not in server.http.get(f"{server.desk}slips").text
        assert server.do("remove", student=students[2].key).ok and students[2].get().status_code == 401
        assert list(contents(tmp_path / "removed").values()) == [b"<b>Bo</b>"]


def test_a_kill_in_the_middle_of_saves_loses_none_that_was_called_saved(tmp_path):
    with Server("class", tmp_path) as server:
        student, saved = server.join("Ann"), []

        def keep_saving():
            with pytest.raises(requests.RequestException):
                while student.put(str(len(saved)).encode().ljust(100_000), "a.txt").ok:
                    saved.append(len(saved))

        (thread := threading.Thread(target=keep_saving)).start()
        while len(saved) < 20 and thread.is_alive():
            time.sleep(0.001)
        server.kill()
        thread.join()
        server.start()
        assert len(data := student.get("a.txt").content) == 100_000 and int(data) - saved[-1] in (0, 1)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no limit on a process's files")
def test_a_full_disk_is_said_and_the_last_save_stays(tmp_path):
    limit = "import resource; resource.setrlimit(resource.RLIMIT_FSIZE, (10**6, 10**6))\n"
    with Server("class", tmp_path, before=NO_PROGRAM + limit) as server:
        student = server.join("Ann")
        assert student.put(b"first", "a.txt").ok and student.put(bytes(2 * 10**6), "a.txt").status_code == 507
        assert student.get("a.txt").content == b"first" and not list(tmp_path.rglob("*.partial"))


def test_a_second_start_and_a_bad_folder_say_so(server, tmp_path):
    assert "running already" in refusal("class", server.folder, "--port", 0)
    assert "is taken" in refusal("class", tmp_path / "other", "--port", urlsplit(server.students).port)
    assert "is damaged" in refusal("class", write(tmp_path / "torn", {CLASS: b"{"}), "--port", 0)
    assert "the roster" in refusal("class", tmp_path / "new", "--port", 0, "--roster", tmp_path / "none.csv")
    assert (tmp_path / "torn" / CLASS).read_bytes() == b"{"


def test_a_class_keeps_its_language_and_answers_each_student_in_theirs(tmp_path):
    with Server("class", tmp_path, "--language", "zh", "--lessons", "0") as server:
        server.kill()
        server.start()
        assert "自己动手写俄罗斯方块" in server.http.get(server.students).text
        assert "Build your own Tetris" in server.http.get(f"{server.students}index.en.html").text
        assert 'lang="zh-Hans"' in server.http.get(server.teacher).text
        for language, words in [("en", "You are not signed in."), ("zh", "你还没有登录。"), ("xx", "你还没有登录。")]:
            reply = server.http.get(f"{server.students}class/files/a.py", headers={"Accept-Language": language})
            assert (reply.json()["error"], reply.headers["Connection"]) == (words, "close")


def test_a_class_in_format_5_opens(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data/format-5.json", tmp_path / CLASS)
    write(tmp_path / "students/Ann Lee", {NAME: checked("collides", RIGHT["collides"])})
    with Server("class", tmp_path) as server:
        told = server.sign_in("Ann Lee").me()
        assert (list(told["files"]), told["solutions"], told["comments"]) == ([NAME], False, {"collides": "Good."})


@pytest.mark.parametrize("folders", [["."], ["ann", "bo"], ["ann/tetris", "bo/tetris"]])
def test_watch_shows_the_same_grid_and_changes_nothing(tmp_path, folders):
    write(tmp_path, {f"ann/tetris/{NAME}": checked("collides", RIGHT["collides"]), "bo/tetris/a.txt": b""})
    before = contents(tmp_path)
    with Server("watch", *(tmp_path / folder for folder in folders)) as server:
        assert [(row["name"], row["states"][0]) for row in server.now()["rows"]] == [("ann", "4"), ("bo", "0")]
        assert server.do("add", name="Cy").status_code == 403 and contents(tmp_path) == before
        write(tmp_path, {f"bo/tetris/{NAME}": checked("collides", WRONG, "wrong", streak=1)})
        assert [row["states"][0] for row in server.now()["rows"]] == ["4", "2"]
