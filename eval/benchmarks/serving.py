"""A whole `score` against a local server of fixed latency, as a share of the ideal rate.

python -m eval.benchmarks.serving
"""

import argparse
import json
import threading
import time
from functools import partial
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from tempfile import TemporaryDirectory

from adversarial_nli import score
from eval.benchmarks.measure import Work, in_turns, machine

REPLY = json.dumps({"choices": [{"message": {"content": "Yes"}, "finish_reason": "stop"}]}).encode()


class Server(ThreadingHTTPServer):
    request_queue_size = 256


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--latency", type=float, default=0.25, help="seconds")
    parser.add_argument("--concurrency", type=int, default=16)
    parser.add_argument("--rows", type=int, default=2000)
    args = parser.parse_args()

    class Handler(BaseHTTPRequestHandler):
        protocol_version = "HTTP/1.1"
        disable_nagle_algorithm = True

        def do_POST(self) -> None:
            self.rfile.read(int(self.headers["Content-Length"]))
            time.sleep(args.latency)
            self.send_response_only(200)
            self.send_header("Content-Length", str(len(REPLY)))
            self.end_headers()
            self.wfile.write(REPLY)

    with Server(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        endpoint = f"http://127.0.0.1:{server.server_port}/v1"
        [run] = in_turns(1, ours=partial(_ours, endpoint, args.rows, args.concurrency)).values()
        server.shutdown()
    rate, ideal = run.result / run.seconds, args.concurrency / args.latency
    print(f"{machine()}; {run.result:,} requests of {args.latency} s, {args.concurrency} at once")
    print(f"{rate:.1f} a second, {rate / ideal:.0%} of the ideal, {run}")


def _ours(endpoint: str, count: int, concurrency: int) -> Work:
    def work(count: int) -> int:
        rows = [{"premise": f"{n}", "hypothesis": "a", "label": "neutral"} for n in range(count)]
        with TemporaryDirectory() as output:
            found = score(
                "any", endpoint=endpoint, concurrency=concurrency, dataset=rows, output=output
            )
        return found.checker["requests"]

    work(1)  # the imports
    return partial(work, count)


if __name__ == "__main__":
    main()
