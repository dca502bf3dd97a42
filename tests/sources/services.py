"""A synthetic arXiv, OpenAlex and IEEE Xplore on loopback, written from their documentation."""

import json
import re
import threading
import time
from collections import defaultdict
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from typing import NamedTuple
from urllib.parse import parse_qsl, unquote, urlsplit
from xml.sax.saxutils import escape

CC_BY = "http://creativecommons.org/licenses/by/4.0/"


class Answer(NamedTuple):
    status: int = 200
    body: bytes | str | dict = b""
    headers: dict | None = None


class Request(NamedTuple):
    path: str
    query: dict
    at: float


def tiny_pdf(name):
    return f"%PDF-1.4\n% {name}\n%%EOF\n".encode()


@dataclass
class Paper:
    id: str
    submitted: str = "2026-01-05T12:00"
    title: str = "A pipeline"
    comment: str = ""
    doi: str = ""
    versions: int = 1
    withdrawn: bool = False
    licence: str | None = CC_BY
    pdf: bytes | None = None

    def entry(self, version=None):
        return (
            f"<entry><id>http://arxiv.org/abs/{self.id}v{version or self.versions}</id>"
            f"<title>{escape(self.title)}</title><summary>We draw\n  boxes.</summary>"
            f"<published>{self.submitted}:00Z</published><author><name>A. Author</name></author>"
            f'<category term="cs.CV"/><arxiv:comment>{self.comment}</arxiv:comment>'
            f"<arxiv:doi>{self.doi}</arxiv:doi></entry>"
        )


def feed(entries, total):
    return Answer(
        body='<feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom"'
        ' xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">'
        f"<opensearch:totalResults>{total}</opensearch:totalResults>{''.join(entries)}</feed>"
    )


def oai(inner):
    return Answer(body=f'<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/">{inner}</OAI-PMH>')


@dataclass
class Services:
    """`script[path]` holds answers that come first; None among them means the usual one."""

    url: str = ""
    papers: list = field(default_factory=list)
    works: list = field(default_factory=list)
    cap: int = 10_000
    script: dict = field(default_factory=lambda: defaultdict(list))
    requests: list = field(default_factory=list)

    def asked(self, prefix):
        return [request for request in self.requests if request.path.startswith(prefix)]

    def answer(self, path, query):
        self.requests.append(Request(path, query, time.time()))
        if self.script[path] and (scripted := self.script[path].pop(0)):
            return scripted
        if path == "/api/query":
            return self._by_id(query) if "id_list" in query else self._search(query)
        if path == "/oai":
            return self._record(query["identifier"].removeprefix("oai:arXiv.org:"))
        if path.startswith("/pdf/"):
            paper = self._paper(path.removeprefix("/pdf/"))
            gone = paper is None or paper.withdrawn
            return Answer(404) if gone else Answer(body=paper.pdf or tiny_pdf(path))
        if path.endswith(".pdf"):
            return Answer(body=tiny_pdf(path))
        return self._works(path, query) if path.startswith("/works") else Answer(404)

    def _paper(self, versioned):
        return next((p for p in self.papers if p.id == re.sub(r"v\d+$", "", versioned)), None)

    def _by_id(self, query):
        found = [
            (self._paper(name), name.partition("v")[2]) for name in query["id_list"].split(",")
        ]
        entries = [paper.entry(version) for paper, version in found if paper]
        return feed(entries, len(entries))

    def _search(self, query):
        dates = re.search(r"submittedDate:\[(\d{12}) TO (\d{12})\]", query["search_query"])
        first, last = dates.groups() if dates else ("0", "9")
        found = [p for p in self.papers if first <= re.sub(r"\D", "", p.submitted) <= last]
        found.sort(key=lambda paper: paper.submitted, reverse=True)
        start, size = int(query["start"]), int(query["max_results"])
        if start + size > self.cap:
            return Answer(500)
        return feed([paper.entry() for paper in found[start : start + size]], len(found))

    def _record(self, name):
        if not (paper := self._paper(name)):
            return oai('<error code="idDoesNotExist"/>')
        kinds = ["D"] * (paper.versions - 1) + ["I" if paper.withdrawn else "D"]
        versions = "".join(
            f'<version version="v{number}"><source_type>{kind}</source_type></version>'
            for number, kind in enumerate(kinds, start=1)
        )
        licence = f"<license>{paper.licence}</license>" if paper.licence else ""
        raw = f'<arXivRaw xmlns="http://arxiv.org/OAI/arXivRaw/">{versions}{licence}</arXivRaw>'
        return oai(f"<GetRecord><record><metadata>{raw}</metadata></record></GetRecord>")

    def _works(self, path, query):
        if name := path.removeprefix("/works").removeprefix("/").removeprefix("doi:"):
            named = [w for w in self.works if name in (w["id"][21:], (w["doi"] or "")[16:])]
            return Answer(body=named[0]) if named else Answer(404)
        start = int(query["cursor"].replace("*", "0"))
        end = start + int(query["per_page"])
        meta = {"next_cursor": str(end) if end < len(self.works) else None}
        return Answer(body={"meta": meta, "results": self.works[start:end]})

    def add_work(self, number, *copies, **fields):
        """Each copy is a path or an address, with its licence."""
        locations = [
            {
                "is_oa": True,
                "pdf_url": self.url + place if (place or "").startswith("/") else place,
                "license": licence,
                "version": "publishedVersion",
                "source": None,
            }
            for place, licence in copies
        ]
        self.works.append(
            {
                "id": f"https://openalex.org/W{number}",
                "doi": None,
                "title": None,
                "authorships": [{"author": {"display_name": "Ann Author"}}],
                "best_oa_location": locations[0] if locations else None,
                "locations": locations,
            }
            | fields
        )


@contextmanager
def serving():
    services = Services()

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            url = urlsplit(self.path)
            status, body, headers = services.answer(unquote(url.path), dict(parse_qsl(url.query)))
            body = json.dumps(body) if isinstance(body, dict) else body
            body = body.encode() if isinstance(body, str) else body
            self.send_response(status)
            for name, value in ({"Content-Length": len(body)} | (headers or {})).items():
                if value is not None:
                    self.send_header(name, str(value))
            with suppress(ConnectionError):  # the client has seen enough
                self.end_headers()
                self.wfile.write(body)

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        services.url = f"http://127.0.0.1:{server.server_port}"
        thread = threading.Thread(target=server.serve_forever, args=(0.01,))
        thread.start()
        try:
            yield services
        finally:
            server.shutdown()
            thread.join()
