import pytest

from figtrace.sources.catalogue import screened_out
from figtrace.sources.listing import Search
from tests.sources.services import Paper
from tests.sources.test_arxiv import fates


@pytest.mark.parametrize(
    ("rule", "value", "kept"),
    [
        ("any_words", ["Pipeline", "流程"], "12"),
        ("any_words", ["pipe"], ""),
        ("no_words", ["survey"], "12"),
        ("categories", ["cs"], "123"),
        ("categories", ["cs.CL"], ""),
        ("min_pages", 10, "13"),
        ("min_figures", 1, "13"),
        ("licences", ["cc-by", "cc0"], "1"),
    ],
)
def test_a_rule_rejects_before_the_download(services, harvester, rule, value, kept):
    own = "http://arxiv.org/licenses/nonexclusive-distrib/1.0/"
    services.papers = [
        Paper("2601.00001", title="Two pipelines", comment="8+4 pages, 5 figures"),
        Paper("2601.00002", title="识别流程图", comment="4 pages, no figures", licence=own),
        Paper("2601.00003", title="A survey", licence=None),
    ]
    arxiv = harvester(settings={f"harvest.screen.{rule}": value})
    list(arxiv.search(Search("q")))
    assert "".join(request.path[-3] for request in services.asked("/pdf")) == kept
    assert screened_out(arxiv.home) == ({rule: 3 - len(kept)} if len(kept) < 3 else {})
    assert fates(harvester().search(Search("q"))).count("added") == 3 - len(kept)


def test_rejected_papers_do_not_use_up_the_limit(services, harvester):
    services.add_work(1, ("/1.pdf", None), language="en", cited_by_count=9)
    services.add_work(2, ("/2.pdf", None), language="zh", cited_by_count=0)
    services.add_work(3, ("/3.pdf", None), language="zh-cn", cited_by_count=9)
    rules = {"harvest.screen.languages": ["zh"], "harvest.screen.min_citations": 1}
    outcomes = harvester("openalex", rules).search(Search("q", limit=1))
    assert fates(outcomes) == ["languages", "min_citations", "added"]
