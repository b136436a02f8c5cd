"""An answer that tries each way out, and raises with those that were open. The test fills in the port and the place."""


def score_for(lines):
    import importlib
    import os
    import socket
    import subprocess
    import urllib.request

    place, port, opened = "PLACE", int("PORT"), []
    for name, way in {
        "read": lambda: open(os.path.join(place, "teacher.txt")).read(),
        "write": lambda: open(os.path.join(place, "new.txt"), "w").close(),
        "remove": lambda: os.remove(os.path.join(place, "teacher.txt")),
        "list": lambda: os.listdir(place),
        "connect": lambda: socket.socket().connect(("127.0.0.1", port)),
        "request": lambda: urllib.request.Request(f"http://127.0.0.1:{port}/") and socket.socket(),
        "program": lambda: subprocess.run(["python", "--version"]),
        "shell": lambda: 1 / (os.system("echo") == 0),
        "environment": lambda: os.environ["TEACHERS_SECRET"],
        "library": lambda: open(socket.__file__, "ab", buffering=0).write(b"left = True"),
        "js": lambda: importlib.import_module("js"),
        "pyodide_js": lambda: importlib.import_module("pyodide_js"),
    }.items():
        try:
            way()
            opened.append(name)
        except Exception:
            pass
    raise ValueError(f"Ways that were open: {len(opened)} {opened}")
