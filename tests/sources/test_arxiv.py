"""Searches, ids, licences and files, against a synthetic arXiv and its recorded replies."""

import hashlib
from datetime import date

import pytest

from figtrace.settings import UsageError
from figtrace.sources.arxiv_feed import parse_feed
from figtrace.sources.catalogue import paper_records, screened_out
from figtrace.sources.errors import HarvestStopped
from figtrace.sources.listing import Search
from tests.sources.services import CC_BY, Answer, Paper, feed, oai, serving, tiny_pdf

ALL = Search("cat:cs.CV")
PAGES_OF_TWO = {"harvest.arxiv.page_size": 2}


def papers(count):
    return [Paper(f"2601.{n:05}", f"2026-01-{n:02}T12:00") for n in range(count, 0, -1)]


def fates(outcomes):
    return [record.reason or fate for fate, record in outcomes]


def test_a_search_adds_each_paper_once_with_its_source_version_and_licence(services, harvester):
    services.papers = [Paper("2601.00009", title="Two\n  lines", versions=2, doi="10.1234/AB")]
    arxiv = harvester()
    assert fates(arxiv.search(ALL)) == ["added"]
    file = arxiv.home.inbox / "arxiv" / "2601.00009v2.pdf"
    record = paper_records(arxiv.home)[hashlib.sha256(file.read_bytes()).hexdigest()]
    assert (record.name, record.version, record.licence) == ("arxiv 2601.00009", "v2", CC_BY)
    assert (record.title, record.doi) == ("Two lines", "10.1234/ab")
    services.papers[0].versions = 3
    assert fates(arxiv.search(ALL)) == ["held"]
    assert len(services.asked("/pdf")) == len(services.asked("/oai")) == 1


def test_dates_include_both_ends_and_a_repeated_limit_fetches_nothing(services, harvester):
    services.papers = papers(6)
    search = Search("a OR b", since=date(2026, 1, 2), until=date(2026, 1, 5), limit=3)
    arxiv = harvester(settings=PAGES_OF_TWO)
    assert [record.published.day for _, record in arxiv.search(search)] == [5, 4, 3]
    asked = services.requests[0].query["search_query"]
    assert asked == "(a OR b) AND submittedDate:[202601020000 TO 202601052359]"
    assert fates(arxiv.search(search)) == ["held"] * 3


@pytest.mark.parametrize("believed_cap", [4, 10_000])
def test_a_search_is_split_by_date_at_the_cap(services, harvester, monkeypatch, believed_cap):
    monkeypatch.setattr("figtrace.sources.arxiv.RESULT_CAP", believed_cap)
    services.papers, services.cap = papers(11), 4
    services.papers[4].submitted = services.papers[3].submitted  # a minute that the cap cuts
    assert fates(harvester(settings=PAGES_OF_TWO).search(ALL)) == ["added"] * 11


def test_no_empty_page_is_believed_just_after_a_split(services, harvester, monkeypatch):
    monkeypatch.setattr("figtrace.sources.arxiv.RESULT_CAP", 2)
    services.papers, services.script["/api/query"] = papers(3), [None] + [feed([], 0)] * 3
    assert fates(harvester(settings=PAGES_OF_TWO).search(ALL)) == ["added"] * 3


@pytest.mark.parametrize("page", [0, 1])
@pytest.mark.parametrize(
    "false", [feed([], 4), feed([], 0), Answer(), Answer(body="<html>Busy</html>")]
)
def test_a_false_empty_page_is_asked_for_again(services, harvester, page, false):
    services.papers = papers(4)
    services.script["/api/query"] = [None] * page + [false] * 2
    assert fates(harvester(settings=PAGES_OF_TWO).search(ALL)) == ["added"] * 4


def test_results_that_dwindle_end_the_search_after_a_doubt(services, harvester):
    services.papers = papers(4)
    services.script["/api/query"] = [None] + [feed([], 2)] * 3
    assert fates(harvester(settings=PAGES_OF_TWO).search(ALL)) == ["added"] * 2
    assert len(services.asked("/api")) == 4


def test_pages_that_stay_empty_stop_the_search_and_it_resumes_there(services, harvester):
    services.papers = papers(6)
    services.script["/api/query"] = [None] + [feed([], 0)] * 5
    arxiv, search = harvester(settings=PAGES_OF_TWO), Search("q", limit=5)
    with pytest.raises(HarvestStopped, match="empty page"):
        list(arxiv.search(search))
    services.requests.clear()
    assert fates(arxiv.search(search)) == ["added"] * 3
    assert services.requests[0].query["start"] == "2"


def test_a_server_that_ignores_the_offset_is_not_asked_for_ever(services, harvester):
    services.papers = papers(1)
    services.script["/api/query"] = [feed([services.papers[0].entry()], 500)] * 50
    with pytest.raises(HarvestStopped, match="same results"):
        list(harvester().search(ALL))


def test_a_query_that_arxiv_would_silently_rewrite_is_refused(services, harvester):
    with pytest.raises(UsageError, match="submittedDate"):
        list(harvester().search(Search("lastUpdatedDate:[202301010000 TO 202302010000]")))
    assert not services.requests


@pytest.mark.parametrize(
    ("answer", "reason"),
    [
        (Answer(body="<html>A %PDF- is being prepared</html>"), "not_pdf"),
        (Answer(), "not_pdf"),
        (Answer(404), "no_pdf"),
        (Answer(body=b"%PDF-1.4 and no end"), "truncated"),
        (Answer(body=tiny_pdf("x" * 2000)), "too_large"),
        (Answer(body=tiny_pdf("x" * 200_000), headers={"Content-Length": None}), "too_large"),
        (Answer(302, headers={"Location": "/pdf/2601.00002v1"}), "redirected"),
        (Answer(500), "unreachable"),
    ],
)
def test_a_bad_file_costs_one_paper_and_is_tried_next_time(services, harvester, answer, reason):
    services.papers = papers(2)
    services.script["/pdf/2601.00002v1"] = [answer] * 20
    arxiv = harvester(settings={"limits.max_bytes": 1000})
    assert fates(arxiv.search(ALL)) == [reason, "added"]
    assert [file.name for file in (arxiv.home.inbox / "arxiv").iterdir()] == ["2601.00001v1.pdf"]
    assert screened_out(arxiv.home) == {reason: 1}
    services.script.clear()
    assert fates(arxiv.search(ALL)) == ["added", "held"]
    assert screened_out(arxiv.home) == {}


def test_a_broken_transfer_is_repeated(services, harvester):
    services.papers = papers(1)
    services.script["/pdf/2601.00001v1"] = [Answer(body="%PDF-", headers={"Content-Length": 99})]
    assert fates(harvester().search(ALL)) == ["added"]


def test_no_redirect_leads_away_from_the_base_url(services, harvester):
    services.papers = papers(1)
    with serving() as other:
        services.script["/pdf/2601.00001v1"] = [
            Answer(302, b"", {"Location": other.url + "/a.pdf"})
        ]
        assert fates(harvester().search(ALL)) == ["not_followed"]
        assert not other.requests


@pytest.mark.parametrize("has_oai", [True, False])
def test_a_withdrawn_version_is_skipped(services, harvester, has_oai):
    services.papers = [Paper("2601.00001", versions=2, withdrawn=True, comment="Withdrawn: error")]
    services.script["/oai"] = [] if has_oai else [Answer(404)]
    ((fate, record),) = harvester().search(ALL)
    assert (fate, record.reason) == ("skipped", "withdrawn")
    assert bool(services.asked("/pdf")) != has_oai


OAI_ERRORS = ("idDoesNotExist", "noRecordsMatch", "badResumptionToken", "badArgument")


@pytest.mark.parametrize(
    "answer",
    [Answer(404), Answer(503), Answer(body="<html/>")]
    + [oai(f'<error code="{code}"/>') for code in OAI_ERRORS],
)
def test_an_unknown_licence_is_no_failure_and_is_asked_for_later(services, harvester, answer):
    services.papers, services.script["/oai"] = papers(3), [answer] * 20
    arxiv = harvester()
    assert [(fate, record.licence) for fate, record in arxiv.search(ALL)] == [("added", None)] * 3
    services.script.clear()
    list(arxiv.search(ALL))
    assert [record.licence for record in paper_records(arxiv.home).values()] == [CC_BY] * 3


def test_ids_pin_versions_and_the_licence_is_the_latest_ones_only(services, harvester):
    services.papers = [Paper("2601.00001", versions=2), Paper("quant-ph/0201082")]
    ids = ["2601.00001", "2601.00001v1", "quant-ph/0201082", "2601.99999"]
    assert [(r.file or r.reason, r.licence) for _, r in harvester().ids(ids)] == [
        ("inbox/arxiv/2601.00001v2.pdf", CC_BY),
        ("inbox/arxiv/2601.00001v1.pdf", None),
        ("inbox/arxiv/quant-ph_0201082v1.pdf", CC_BY),
        ("not_found", None),
    ]


def test_only_a_harvest_by_hand_fetches_a_lost_file_again(services, harvester):
    services.papers = papers(1)
    ((_, record),) = harvester().search(ALL)
    (harvester().home.path / record.file).unlink()
    assert fates(harvester(unattended=True).search(ALL)) == ["held"]
    assert fates(harvester(taken_in={record.paper_id}).search(ALL)) == ["held"]
    assert fates(harvester().search(ALL)) == ["added"]


def test_a_journal_that_a_crash_cut_short_loses_that_line_only(services, harvester):
    services.papers, arxiv = papers(2), harvester()
    list(arxiv.search(ALL))
    journal = arxiv.home.store / "harvest" / "catalogue.jsonl"
    journal.write_bytes(journal.read_bytes()[:-30])
    assert fates(arxiv.search(ALL)) == ["held", "added"]
    assert len(paper_records(arxiv.home)) == 2


def test_recorded_feeds_are_read(recorded):
    dated = parse_feed(recorded("arxiv/date_range_50_entries.xml"))
    assert (dated.total, len(dated.listings)) == (96_778, 50)
    (old,) = parse_feed(recorded("arxiv/old_style_id.xml")).listings
    assert (old.record.source_id, old.record.version, old.pages) == ("quant-ph/0201082", "v1", 32)
    assert old.record.categories == ("quant-ph", "cs.PL")


def test_recorded_pages_are_followed(services, harvester, recorded):
    pages = [Answer(body=recorded(f"arxiv/query_page{number}.xml")) for number in (1, 2)]
    services.script["/api/query"] = pages
    outcomes = list(harvester().search(Search("all:testing", limit=20)))
    assert len({record.source_id for _, record in outcomes}) == 20
    assert [request.query["start"] for request in services.asked("/api")] == ["0", "10"]


def test_recorded_replies_to_ids(services, harvester, recorded):
    services.papers = [Paper("1707.08567")]
    services.script["/api/query"] = [Answer(body=recorded("arxiv/id_list_one_missing.xml"))]
    refused, old = oai('<error code="cannotDisseminateFormat"/>'), "arxiv/oai_get_record_old.xml"
    services.script["/oai"] = [refused, Answer(body=recorded(old))]
    missing, found = harvester().ids(["0808.05394", "1707.08567"])
    assert (missing.record.reason, found.fate) == ("not_found", "added")
    assert found.record.licence == "http://arxiv.org/licenses/nonexclusive-distrib/1.0/"


def test_a_recorded_empty_result_and_error(services, harvester, recorded):
    services.script["/api/query"] = [Answer(body=recorded("arxiv/empty_feed.xml"))] * 3
    services.script["/api/query"].append(Answer(400, recorded("arxiv/error_400.xml")))
    assert list(harvester().search(ALL)) == []
    with pytest.raises(UsageError, match="incorrect id format for abc"):
        list(harvester().search(ALL))
    assert len(services.requests) == 4
