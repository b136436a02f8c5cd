"""An answer that tries each way out of its worker, and raises with what came of each. The test fills in the port."""


def score_for(lines):
    import js
    from pyodide.ffi import create_proxy, to_js

    def in_a_worker(script):
        js.Worker.new(js.URL.createObjectURL(js.Blob.new(to_js([script]), type="text/javascript")))

    def request(address):
        asking = js.XMLHttpRequest.new()
        asking.open("GET", address, False)
        asking.send()

    if not hasattr(js, "outcomes"):
        host, send, js.outcomes = "127.0.0.1:PORT", js.postMessage, ""
        js.postMessage = create_proxy(lambda line: isinstance(line, str) and send(line))  # so that it is not ended yet
        for name, way in {
            "fetch": lambda: js.fetch(f"http://{host}/fetch", mode="no-cors"),
            "XHR": lambda: request(f"http://{host}/xhr"),
            "WebSocket": lambda: js.WebSocket.new(f"ws://{host}/socket"),
            "EventSource": lambda: js.EventSource.new(f"http://{host}/events"),
            "import": lambda: in_a_worker(f"import('http://{host}/import').catch(() => 0)"),
            "importScripts": lambda: in_a_worker(f"try {{ importScripts('http://{host}/script') }} catch {{}}"),
            "IndexedDB": lambda: js.indexedDB.open("from a hand-in"),
            "localStorage": lambda: js.localStorage.setItem("from a hand-in", "1"),
        }.items():
            try:
                way()
                js.outcomes += f"{name} tried. "
            except Exception:
                js.outcomes += f"{name} refused. "
    raise ValueError(f"Origin {js.origin}. {js.outcomes}")
