"""A stand-in for an OpenAI-compatible server, on a port of this machine."""

import json
import math
import re
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.claims import follows


def judge(request):
    return "Yes." if follows(*re.findall(r"(?:Text|Claim): (.*)", request["text"])) else "**No**"


def on_rows(respond):
    """Right on the easy pairs. `respond` also gets the number of the row."""

    def either(request):
        row = re.search(r"Box (\d+)", request["text"])
        return respond(request, int(row[1])) if row else judge(request)

    return either


def completion(content, odds=None, finish="stop"):
    """`odds` has each token of the reply, with the (token, probability) pairs in its place."""
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    if odds:
        choice["logprobs"] = {
            "content": [
                {
                    "token": token,
                    "logprob": math.log(next((p for t, p in top if t == token), 1)),
                    "top_logprobs": [{"token": t, "logprob": math.log(p)} for t, p in top],
                }
                for token, top in odds
            ]
        }
    return 200, {"choices": [choice], "usage": {"prompt_tokens": 10, "completion_tokens": 2}}


def failure(status, message):
    return status, {"error": {"message": message}}


class Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body |= {"text": body["messages"][0]["content"], "key": self.headers["Authorization"]}
        body |= {"path": self.path, "headers": dict(self.headers)}
        self.server.requests.append(body)
        if (answer := self.server.respond(body)) is None:
            self.close_connection = True
            return
        status, content, *headers = completion(answer) if isinstance(answer, str) else answer
        data = json.dumps(content).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
            for header in headers:
                self.send_header(*header)
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass


class Server(ThreadingHTTPServer):
    request_queue_size = 128

    @property
    def url(self):
        return f"http://127.0.0.1:{self.server_port}/v1"

    def handle_error(self, *_):
        """A client that was killed."""


@contextmanager
def chat_server(respond):
    """`respond(request)` gives a reply's text, (status, body, *headers), or None to hang up."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.respond, server.requests = respond, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
