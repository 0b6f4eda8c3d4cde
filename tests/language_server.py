"""A mock of an OpenAI-compatible server, on loopback."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@contextmanager
def language_server(answer):
    """Yields its address and its log. `answer(request, n)` is a text, or a status and headers."""
    log = []

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
            log.append(({name.title(): value for name, value in self.headers.items()}, request))
            reply = answer(request, len(log))
            status, headers = (200, {}) if isinstance(reply, str) else reply
            message = {"content": reply if status == 200 else f"Refused {self.headers['Authorization']}"}
            body = json.dumps({"choices": [{"message": message}]}).encode()
            self.send_response(status)
            for name, value in {
                "Content-Type": "application/json",
                "Content-Length": len(body),
                **headers,
            }.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/v1", log
        finally:
            server.shutdown()


def numbered(_, n):
    return json.dumps({"name": f"topic {n}.", "description": f"All about\n{n}."})
