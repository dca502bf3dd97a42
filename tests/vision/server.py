"""An OpenAI-compatible server on loopback, which misbehaves on request."""

import json
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple

PROMPT_TOKENS, COMPLETION_TOKENS = 100, 10


class Http(NamedTuple):
    status: int
    body: object
    headers: tuple = ()


HANG_UP = Http(0, "")


def says(content, finish_reason="stop", refusal=None):
    text = content if content is None or isinstance(content, str) else json.dumps(content)
    message = {"role": "assistant", "content": text, "refusal": refusal}
    usage = {"prompt_tokens": PROMPT_TOKENS, "completion_tokens": COMPLETION_TOKENS}
    choices = [{"message": message, "finish_reason": finish_reason}]
    return Http(200, {"choices": choices, "usage": usage})


def fails(status, message, kind="error", **headers):
    named = tuple((name.replace("_", "-"), value) for name, value in headers.items())
    return Http(status, {"error": {"message": message, "type": kind, "code": status}}, named)


BUSY = fails(429, "Slow down", retry_after_ms="1")
TRUNCATED = says('{"regions": [{"id": "a", "ty', finish_reason="length")
REFUSAL = says(None, refusal="I cannot help with that.")


class Request(NamedTuple):
    path: str
    headers: dict
    body: dict

    @property
    def stage(self):
        return self.body["response_format"]["json_schema"]["name"]

    @property
    def prompt(self):
        return self.body["messages"][0]["content"][-1]["text"]

    @property
    def picture(self):
        return self.body["messages"][0]["content"][0].get("image_url", {}).get("url")


class ModelServer(ThreadingHTTPServer):
    """It gives the replies in `script` first, and then those in `by_stage`."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.script, self.by_stage, self.requests = [], {}, []
        self.endpoint = f"http://127.0.0.1:{self.server_port}/v1"

    def reply_to(self, request):
        self.requests.append(request)
        reply = self.script.pop(0) if self.script else self.by_stage[request.stage]
        reply = reply(request) if callable(reply) else reply
        return reply if isinstance(reply, Http) else says(reply)


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        reply = self.server.reply_to(Request(self.path, dict(self.headers), body))
        if reply == HANG_UP:
            return
        data = (reply.body if isinstance(reply.body, str) else json.dumps(reply.body)).encode()
        self.send_response(reply.status)
        for name, value in (*reply.headers, ("Content-Length", len(data))):
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    def log_message(self, *arguments):
        pass


@contextmanager
def serving():
    with ModelServer() as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def region(name, kind, text, box, *links):
    edges = dict(zip(("left", "top", "right", "bottom"), box, strict=True))
    joins = [{"source": source, "target": target, "directed": True} for source, target in links]
    shape = "rectangle" if kind == "TextBlock" else ""
    return {"id": name, "type": kind, "text": text, "shape": shape, "links": joins} | edges


def entity(name, node, mention, kind="Tool"):
    return {"id": name, "node": node, "mention": mention, "type": kind}


def relation(head, tail, node, span, label="Precede"):
    return {"head": head, "label": label, "tail": tail, "evidence": [{"node": node, "span": span}]}


# A model's reading of the `write_paper` fixture's diagram. Two of its claims are invented.
CHAIN = {
    "Layout": {
        "regions": [
            region("a", "TextBlock", "Tokenizer", (0, 0, 250, 1000)),
            region("b", "TextBlock", "Encoder", (375, 0, 625, 1000)),
            region("c", "Connector", "", (250, 400, 375, 600), ("a", "b")),
        ]
    },
    "SceneGraph": {"triples": [{"head": "Tokenizer", "relation": "Precede", "tail": "Encoder"}]},
    "SemanticSceneGraph": {
        "entities": [
            entity("1", "n1", "Tokenizer"),
            entity("2", "n2", "Encoder"),
            entity("3", "n2", "Flux capacitor"),
        ],
        "relations": [
            relation("1", "2", "n1", "feeds"),
            relation("2", "1", "n2", "the Encoder tunes the Tokenizer", "Affect"),
        ],
    },
    "LinkRepairs": {"remove": [], "add": [], "retype": []},
    "TypeRepairs": {"entities": [], "relations": []},
    "ShortAnswer": {"answer": "Encoder"},
}
