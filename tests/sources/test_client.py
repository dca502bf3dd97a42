"""The rate rule, backing off and blocks. Only least gaps are asserted, so load cannot fail them."""

import subprocess
import sys
import time
from email.utils import formatdate
from itertools import pairwise

import httpx
import pytest

from figtrace.sources.errors import Blocked, HarvestStopped, NoFile
from figtrace.sources.listing import Search
from figtrace.sources.web import Web
from figtrace.store.home import Home
from tests.sources.services import Answer, Paper

ALL = Search("cat:cs.CV")


def gaps(requests):
    return [later.at - earlier.at for earlier, later in pairwise(requests)]


def test_the_command_keeps_arxivs_rule_across_processes_and_homes(services, tmp_path):
    services.papers = [Paper("2601.00001")]
    services.script["/pdf/2601.00001v1"] = [Answer(body="<html>Sign in</html>")]
    command = [sys.executable, "-m", "figtrace.cli", "harvest", "arxiv", "--query", "all:boxes"]
    command += ["--since", "2026-01-01", "--limit", "1", "--base-url", services.url, "--home"]
    piped = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, "text": True}
    both = [subprocess.Popen([*command, tmp_path / home], **piped) for home in "ab"]
    (good, said), (bad, complained) = sorted((p.wait(), p.communicate()[0]) for p in both)
    assert (good, bad) == (0, 1)
    assert "Added 1 paper;" in said
    assert "failed: arxiv 2601.00001:" in complained
    assert min(gaps([r for r in services.requests if r.path in ("/api/query", "/oai")])) >= 3
    assert min(gaps(services.asked("/pdf"))) >= 1


@pytest.mark.parametrize("status", [429, 503, 406])
def test_throttling_is_met_with_growing_pauses(services, harvester, status):
    services.papers = [Paper("2601.00001")]
    services.script["/api/query"] = [Answer(status, "Rate exceeded.")] * 3
    (outcome,) = harvester(settings={"harvest.arxiv.seconds_between": 0.03}).search(ALL)
    assert outcome.fate == "added"
    least = (0.03, 0.06, 0.12)
    assert all(gap >= n for gap, n in zip(gaps(services.asked("/api")), least, strict=True))


def test_retry_after_is_honoured(services, harvester):
    services.script["/api/query"] = [Answer(429, b"", {"Retry-After": "0.4"})]
    list(harvester().search(ALL))
    assert gaps(services.requests)[0] >= 0.4


@pytest.mark.parametrize("as_date", [False, True])
def test_a_pause_of_hours_stops_this_harvest_and_the_next(services, harvester, as_date):
    pause = formatdate(time.time() + 7200, usegmt=True) if as_date else 7200
    services.script["/api/query"] = [Answer(429, b"", {"Retry-After": pause})]
    for _ in range(2):
        with pytest.raises(HarvestStopped, match="pause until"):
            list(harvester().search(ALL))
    assert len(services.requests) == 1


def test_throttled_downloads_stop_the_harvest(services, harvester):
    services.papers = [Paper(f"2601.0000{number}") for number in range(4)]
    services.script |= {f"/pdf/{paper.id}v1": [Answer(429)] * 9 for paper in services.papers}
    with pytest.raises(HarvestStopped, match="429"):
        list(harvester().search(ALL))
    assert len({request.path for request in services.asked("/pdf")}) == 2


@pytest.mark.parametrize("path", ["/api/query", "/oai", "/pdf/2601.00001v1"])
def test_a_block_stops_at_once_and_schedules_stay_away(services, harvester, path):
    services.papers = [Paper("2601.00001"), Paper("2601.00002")]
    services.script[path] = [Answer(403)]
    with pytest.raises(Blocked, match="403"):
        list(harvester().search(ALL))
    with pytest.raises(Blocked, match="by hand"):
        list(harvester(unattended=True).search(ALL))
    assert services.asked(path) == services.requests[-1:]
    assert [fate for fate, _ in harvester().search(ALL)] == ["added"] * 2
    assert [fate for fate, _ in harvester(unattended=True).search(ALL)] == ["held"] * 2


def test_a_silent_server_is_asked_again(services, harvester, monkeypatch):
    answer, silences = services.answer, [0.6]

    def after_a_silence(*request):
        time.sleep(silences.pop() if silences else 0)
        return answer(*request)

    monkeypatch.setattr(services, "answer", after_a_silence)
    services.papers, said = [Paper("2601.00001")], []
    (outcome,) = harvester(settings={"harvest.timeout_seconds": 0.3}, say=said.append).search(ALL)
    assert outcome.fate == "added"
    assert "timed out" in said[0]


def test_the_real_arxiv_cannot_be_set_to_be_asked_faster(services, tmp_path):
    home = Home.create(tmp_path / "home", {"harvest.arxiv.seconds_between": 0})
    assert Web(home, "arxiv", print).service("arxiv").back_off == 3


def test_links_to_this_machine_and_to_xplores_site_are_not_followed(services, tmp_path):
    web = Web(Home.create(tmp_path / "home"), "openalex", print)
    for address in (services.url, "https://ieeexplore.ieee.org/stamp/stamp.jsp?arnumber=1"):
        with pytest.raises(NoFile):
            web.check(httpx.URL(address))
