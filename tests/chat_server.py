"""A stand-in for an OpenAI-compatible server, on a port of this machine."""

import json
import math
import threading
from contextlib import contextmanager, suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


def completion(content, odds=None, finish="stop"):
    """`odds` has, for each token of the reply, the token and the probabilities in its place."""
    choice = {"message": {"role": "assistant", "content": content}, "finish_reason": finish}
    if odds:
        choice["logprobs"] = {
            "content": [
                {
                    "token": token,
                    "logprob": math.log(top.get(token, 1)),
                    "top_logprobs": [{"token": t, "logprob": math.log(p)} for t, p in top.items()],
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
        self.server.requests.append(body)
        if (answer := self.server.respond(body)) is None:
            self.close_connection = True
            return
        status, content = completion(answer) if isinstance(answer, str) else answer
        data = json.dumps(content).encode()
        with suppress(ConnectionError):
            self.send_response(status)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(data)))
            self.send_header("Retry-After-Ms", "1")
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
    """`respond(request)` gives a reply's text, a status and a body, or None to hang up."""
    with Server(("127.0.0.1", 0), Handler) as server:
        server.respond, server.requests = respond, []
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()
