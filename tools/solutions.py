"""Marks the boxes in lessons/ as given, and writes lessons/solutions/: each lesson with the model answers, and run.

python tools/solutions.py
"""

import nbformat
from nbclient import NotebookClient

from tetris_edu._course import LESSONS
from tetris_edu._notebooks.copies import LESSON_FOLDER, blank_lesson, lesson_files, solved

FOLDER = LESSON_FOLDER / "solutions"


def main() -> None:
    for name, data in lesson_files().items():
        (LESSON_FOLDER / name).write_bytes(data)
    FOLDER.mkdir(exist_ok=True)
    for number, name in enumerate(LESSONS):  # in order, because a lesson reads the ones before it
        notebook = nbformat.from_dict(solved(blank_lesson(number)))  # type: ignore[no-untyped-call]
        metadata = dict(notebook.metadata)
        NotebookClient(notebook, record_timing=False, store_widget_state=False).execute(cwd=str(FOLDER))
        notebook.metadata = metadata
        for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
            # A widget's view needs its kernel, and would hide the picture that stands in for it.
            output.get("data", {}).pop("application/vnd.jupyter.widget-view+json", None)
        nbformat.write(notebook, FOLDER / f"{name}.ipynb")  # type: ignore[no-untyped-call]
        print(name)


if __name__ == "__main__":
    main()
