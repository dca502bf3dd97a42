"""OpenAlex and IEEE Xplore. Replies are synthetic, unless a test takes `recorded`."""

import json
import logging
from collections import Counter
from datetime import date

import pytest

from figtrace.settings import UsageError
from figtrace.sources.catalogue import paper_records, screened_out
from figtrace.sources.errors import Blocked, HarvestStopped
from figtrace.sources.listing import Search
from figtrace.sources.openalex_works import Works, listing_of
from figtrace.sources.web import Web
from figtrace.store.home import Home
from tests.sources.services import Answer, Paper, serving, tiny_pdf
from tests.sources.test_arxiv import fates

ALL, ARTICLES = Search("diagrams"), "/api/v1/search/articles"
BY = "https://creativecommons.org/licenses/by/"
KEY = "a-made-up-key-123"


def articles(total, *numbers, access="OPEN_ACCESS"):
    found = [{"article_number": n, "access_type": access, "doi": f"10.1109/{n}"} for n in numbers]
    return Answer(body={"total_records": total} | ({"articles": found} if found else {}))


def test_cursors_are_followed_to_the_end(services, harvester):
    for number in range(5):
        services.add_work(number, (f"/{number}.pdf", "cc-by"))
    search = Search("流程图", "language:zh", since=date(2024, 1, 1))
    openalex = harvester("openalex", {"harvest.openalex.page_size": 2})
    assert fates(openalex.search(search)) == ["added"] * 5
    asked = [request.query for request in services.asked("/works")]
    assert [query["cursor"] for query in asked] == ["*", "2", "4"]
    assert asked[0]["filter"] == "language:zh,is_oa:true,from_publication_date:2024-01-01"
    assert asked[0]["search"] == "流程图"


def test_the_licence_is_that_of_the_copy_that_was_downloaded(services, harvester):
    services.add_work(1, ("/page.pdf", "cc-by"), (None, "cc-by"), ("/other.pdf", None))
    services.script["/page.pdf"] = [Answer(body="<html>")]
    ((fate, record),) = harvester("openalex").search(ALL)
    assert (fate, record.licence) == ("added", None)


def test_only_copies_with_a_wanted_licence_are_downloaded(services, harvester):
    services.add_work(1, ("/1.pdf", None), ("/2.pdf", "cc-by"))
    services.add_work(2, ("/3.pdf", "cc-by-nc"))
    outcomes = list(harvester("openalex", {"harvest.screen.licences": ["cc-by"]}).search(ALL))
    assert (fates(outcomes), outcomes[0].record.licence) == (["added", "licences"], BY)
    assert [request.path for request in services.requests[1:]] == ["/2.pdf"]


def test_closed_retracted_and_fileless_works_are_skipped(services, harvester):
    services.add_work(1)
    services.add_work(2, ("/2.pdf", None), is_retracted=True)
    services.add_work(3, (None, "cc-by"))
    with serving() as other:
        services.add_work(4, (f"{other.url}/4.pdf", None))
        outcomes = fates(harvester("openalex").search(ALL))
        assert outcomes == ["closed", "retracted", "no_open_pdf", "no_open_pdf"]
        assert not other.requests


def test_a_publisher_that_refuses_is_left_alone_and_gets_no_key(services, harvester, monkeypatch):
    monkeypatch.setenv("OPENALEX_API_KEY", KEY)
    services.add_work(1, ("/1.pdf", "cc-by"), content_urls={"pdf": "at OpenAlex"})
    services.add_work(2, ("/2.pdf", "cc-by"))
    services.script["/1.pdf"] = [Answer(403)]
    assert fates(harvester("openalex").search(ALL)) == ["added", "no_pdf"]
    keys = {request.path: request.query.get("api_key") for request in services.requests}
    assert keys == {"/works": KEY, "/1.pdf": None, "/works/W1.pdf": KEY}


def test_works_are_found_by_id_and_by_doi(services, harvester):
    services.add_work(1, ("/1.pdf", None))
    services.add_work(2, ("/2.pdf", None), doi="https://doi.org/10.1234/a#b")
    outcomes = harvester("openalex").ids(["W1", "10.1234/a#b", "W3"])
    assert fates(outcomes) == ["added", "added", "not_found"]


def test_a_paper_counts_once_across_sources(services, harvester):
    title = "Reading diagrams with evidence"
    services.papers = [Paper("2601.00001", title=title, doi="10.1234/X")]
    list(harvester().search(ALL))
    services.add_work(1, ("/1.pdf", None), doi="https://doi.org/10.1234/x")
    services.add_work(2, ("https://arxiv.org/pdf/2601.00001v1", None))
    services.add_work(3, ("/3.pdf", None), title=f"{title.upper()}.")
    services.add_work(4, ("/4.pdf", None))
    services.script["/4.pdf"] = [Answer(body=tiny_pdf("/pdf/2601.00001v1"))]
    services.add_work(5, ("/5.pdf", None), title=title, authorships=[{"raw_author_name": "Other"}])
    openalex = harvester("openalex")
    assert fates(openalex.search(ALL)) == ["duplicate"] * 4 + ["added"]
    assert len(paper_records(openalex.home)) == len(list(openalex.home.inbox.rglob("*.*"))) == 2
    assert screened_out(openalex.home) == {"duplicate": 4}


def test_a_spent_budget_stops_until_it_is_renewed_and_haste_does_not(services, harvester):
    hasty = {"X-RateLimit-Reset": 40_000, "X-RateLimit-Remaining": 500}
    spent = hasty | {"X-RateLimit-Remaining": 0}
    services.script["/works"] = [Answer(429, b"", hasty), Answer(429, b"", spent)]
    with pytest.raises(HarvestStopped, match="pause until"):
        list(harvester("openalex").search(ALL))
    assert len(services.requests) == 2


@pytest.mark.parametrize("source", ["openalex", "ieee"])
def test_a_missing_key_is_named(services, harvester, tmp_path, source):
    services.script |= {"/works": [Answer(401)], ARTICLES: [Answer(401)]}
    with pytest.raises(UsageError, match=f"{source.upper()}_API_KEY is not set"):
        list(harvester(source).search(ALL))
    with pytest.raises(UsageError, match=f"{source.upper()}_API_KEY"):
        Web(Home.create(tmp_path / "other"), source, print).service(source)


def test_a_key_reaches_no_log_message_or_file(services, harvester, monkeypatch, caplog, tmp_path):
    monkeypatch.setenv("IEEE_API_KEY", KEY)
    services.script[ARTICLES] = [articles(2, "1"), Answer(500), Answer(400, f"{KEY} is odd")]
    said = []
    with caplog.at_level(logging.INFO), pytest.raises(UsageError, match="is odd") as refusal:
        list(harvester("ieee", say=said.append).search(ALL))
    assert services.requests[0].query["apikey"] == KEY
    assert "apikey=[key]" in caplog.text
    stored = [file.read_text() for file in tmp_path.rglob("*") if file.is_file()]
    assert KEY not in "".join([caplog.text, str(refusal.value), *said, *stored])


def test_ieee_pages_from_one_and_takes_unknown_access_as_closed(services, harvester):
    services.add_work(1, ("/1.pdf", "cc-by"), doi="https://doi.org/10.1109/1")
    services.script[ARTICLES] = [articles(3, "1", "2"), articles(3, "3", access="EPHEMERA")]
    outcomes = harvester("ieee").search(Search("diagrams", since=date(2024, 5, 1)))
    assert fates(outcomes) == ["added", "no_open_pdf", "closed"]
    asked = [request.query for request in services.asked(ARTICLES)]
    assert [(q["start_record"], q["start_year"]) for q in asked] == [("1", "2024"), ("3", "2024")]


def test_ieee_ids_and_a_reply_without_articles(services, harvester):
    services.add_work(1, ("/1.pdf", None), doi="https://doi.org/10.1109/1")
    services.script[ARTICLES] = [articles(1, "1"), articles(1, "1"), articles(0)]
    assert fates(harvester("ieee").ids(["1", "10.1109/1", "7"])) == ["added", "held", "not_found"]


def test_ieees_403_is_a_quota_only_where_its_gateway_says_so(services, harvester):
    over = {"X-Mashery-Error-Code": "ERR_403_DEVELOPER_OVER_RATE", "Retry-After": 30_000}
    services.script[ARTICLES] = [Answer(403), Answer(403, "<h1>Developer Over Rate</h1>", over)]
    with pytest.raises(Blocked):
        list(harvester("ieee").search(ALL))
    with pytest.raises(HarvestStopped, match="pause until"):
        list(harvester("ieee").search(ALL))


def test_ieees_daily_calls_are_counted_across_harvests(services, harvester):
    services.script[ARTICLES] = [articles(0)] * 3
    ieee = harvester("ieee", {"harvest.ieee.calls_a_day": 2})
    assert list(ieee.search(ALL)) == list(ieee.search(ALL)) == []
    with pytest.raises(HarvestStopped, match="used up"):
        list(ieee.search(ALL))
    assert len(services.requests) == 2


def test_of_the_recorded_articles_only_the_open_ones_are_fetched(services, harvester, recorded):
    reply = json.loads(recorded("ieee/search_articles.json"))
    services.script[ARTICLES] = [Answer(body=reply | {"total_records": 11})]
    for number, article in enumerate(reply["articles"]):
        doi = f"https://doi.org/{article.get('doi', '').lower()}"
        services.add_work(number, (f"/{number}.pdf", None), doi=doi)
    outcomes = list(harvester("ieee").search(ALL))
    assert Counter(fates(outcomes)) == {"closed": 9, "added": 2}
    assert outcomes[-1].record.licence == f"{BY}4.0/"


def test_the_recorded_works_are_read(recorded):
    works = Works.model_validate_json(recorded("openalex/works_page.json")).results
    first, *_, last = listings = [listing_of(work, None) for work in works]
    assert (first.record.doi, first.locations[0].licence) == ("10.3126/nelta.v27i1-2.53203", None)
    assert first.abstract.count(" ") > 20
    assert last.record.arxiv_id == "2301.00236"
    closed = [(listing.unavailable or [None])[0] == "closed" for listing in listings]
    assert closed == [not work.best_oa_location.is_oa for work in works]
    assert any(closed)


@pytest.mark.parametrize(("first", "then"), [("arxiv", "openalex"), ("openalex", "arxiv")])
def test_arxivs_block_holds_for_every_sources_schedule(services, harvester, first, then):
    services.papers = [Paper("2601.00001")]
    services.add_work(1, ("https://arxiv.org/pdf/2601.00001v1", "cc-by"))
    services.script["/pdf/2601.00001v1"] = [Answer(403)]
    with pytest.raises(Blocked, match="403"):
        list(harvester(first).search(ALL))
    with pytest.raises(Blocked, match="harvest arxiv` has succeeded by hand"):
        list(harvester(then, unattended=True).search(ALL))
    assert len(services.asked("/pdf")) == 1
