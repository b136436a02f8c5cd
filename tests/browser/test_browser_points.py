"""Points, comments and answers, as the teacher gives them in the report."""

import csv
import json
import re
import zipfile

from closing_tasks import DATA, FILE, HTML, LESSON, MODEL, REWORDED, WORK, marked, starter
from hand_ins import contents, download, grade, texts_of, write
from sweeps import exhaustive


def test_the_report_finds_the_points_that_format_2_kept_in_a_browser(tmp_path, browser):
    """Never regenerate these files. The keys are those that release 970004f made for this zip."""
    stored = json.loads((DATA / "format-2-points.json").read_bytes())
    with zipfile.ZipFile(DATA / "class-of-format-2.zip") as archive:
        files = {name: archive.read(name) for name in archive.namelist()}
    report = texts_of(marked(tmp_path, files, "Name,Tetris\nAnn Lee,"))["report.html"]
    with browser.new_page() as page:
        page.goto(write(tmp_path, {"report.html": report.encode()}).joinpath("report.html").as_uri())
        page.evaluate("stored => Object.assign(localStorage, stored)", stored)
        page.reload()
        assert page.locator("[id^=listed-]").all_inner_texts() == ["9"] * 5
        assert page.input_value("#destination") == "added"


@exhaustive
def test_what_is_chosen_in_the_commands_report_is_remembered_and_reaches_every_file(tmp_path, browser):
    typed = MODEL | {"rf-order": HTML, "rf-test-1": f"print({HTML!r})"}
    works = {"Ann Lee": LESSON | {FILE: starter(typed)}, "Bo Ng": WORK, "Cyril": WORK}
    write(tmp_path / "in", {f"{name}.zip": download(name, work) for name, work in works.items()})
    roster = 'Student,ID,Section,Tetris\n Points Possible,,,4\n"Lee, Ann",1,"=7""b",\n"Ng, Bo",2,王,\n"Fox, Cy",3,,\n'
    out = tmp_path / "out"
    command = tmp_path / "in", out, "--roster", write(tmp_path, {"a.csv": roster.encode()}) / "a.csv"
    grade(*command)
    with browser.new_page(viewport={"width": 1172, "height": 470}) as page:
        page.goto((out / "report.html").as_uri())
        assert page.locator("img[src=x]").count() == 0 and page.get_by_text(HTML, exact=True).count() == 2
        page.get_by_label("Whose Cyril is").select_option(label="Fox, Cy (3)")
        page.locator(".trials").get_by_role("link", name="Lee, Ann").click()
        rubric = page.locator(".closing:target .rubric")
        assert rubric.evaluate("box => box.getBoundingClientRect().top + box.scrollHeight") <= 470
        for line, points in zip(rubric.locator("fieldset").all(), "32301", strict=True):
            line.locator(f"[value='{points}']").check()
        rubric.get_by_role("textbox").press_sequentially("Good.")
        rubric.get_by_role("link", name="Next student").click()
        rubric.locator("[value='3']").first.check()
        page.reload()
        assert page.locator("#marked").inner_text() == "Still to mark: 2 of 3."
        with page.expect_download() as saving:
            page.get_by_role("button", name="Save points.json").click()
        grade(*command, "--points", saving.value.path())
        first = contents(out)
        book = list(csv.reader(first["gradebook.csv"].decode("utf-8-sig").splitlines()))
        assert [row[-1] for row in book] == ["Tetris closing task", "15", "9", "", ""] and book[2][2] == "'=7\"b"
        assert [row[3] for row in book[2:]] == ["1"] * 3 and b"Good." in first["feedback/Lee_ Ann.html"]
        grade(*command)  # the folder has kept them
        assert contents(out) == first
        write(tmp_path / "in", {"Ann Lee.zip": download("Ann Lee", REWORDED)})
        grade(*command)
        page.reload()
        assert re.search(r"Lee, Ann[^\n]*(\n\W*)*changed since you gave 9", page.inner_text(".trials"))
        page.get_by_role("button", name="Keep these points").click()
        assert "changed" not in page.inner_text(".trials")
