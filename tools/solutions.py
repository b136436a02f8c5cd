"""Marks the boxes in lessons/ as given, and writes lessons/solutions/: each lesson with the model answers, and run.

python tools/solutions.py [LANGUAGE]

It does that for every language, or for the one that is named. Another language's lessons are in lessons/LANGUAGE/.
"""

import argparse

import nbformat
from nbclient import NotebookClient

from tetris_edu._course import LESSONS
from tetris_edu._language import languages, speaking
from tetris_edu._notebooks.copies import LESSON_FOLDER, blank_lesson, in_this_language, lesson_files, solved


def write_solutions() -> None:
    lessons = in_this_language(LESSON_FOLDER)
    for name, data in lesson_files().items():
        (lessons / name).write_bytes(data)
    (folder := lessons / "solutions").mkdir(exist_ok=True)
    for number, name in enumerate(LESSONS):  # in order, because a lesson reads the ones before it
        notebook = nbformat.from_dict(solved(blank_lesson(number)))  # type: ignore[no-untyped-call]
        metadata = dict(notebook.metadata)
        NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=str(folder))
        notebook.metadata = metadata
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            # A widget's view needs its kernel, and would hide the picture that stands in for it.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        nbformat.write(notebook, path := folder / f"{name}.ipynb")  # type: ignore[no-untyped-call]
        print(path.relative_to(LESSON_FOLDER))


def main() -> None:
    parser = argparse.ArgumentParser(description="Write the solved lessons.")
    parser.add_argument("language", nargs="?", choices=languages(), help="every language, if none is named")
    chosen = parser.parse_args().language
    for code in [chosen] if chosen else languages():
        with speaking(code):
            write_solutions()


if __name__ == "__main__":
    main()
