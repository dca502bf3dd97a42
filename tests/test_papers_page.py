import re
from pathlib import Path

ROOT = Path(__file__).parents[1]


def test_the_code_that_the_table_of_the_papers_names_exists():
    rows = re.findall(
        r"^\|[^|]+\|([^|]+)\|", (ROOT / "docs" / "papers.md").read_text("utf-8"), re.M
    )
    paths = re.findall("`([^`]+)`", " ".join(rows))
    assert paths
    assert [path for path in paths if not (ROOT / "src" / "figtrace" / path).exists()] == []
