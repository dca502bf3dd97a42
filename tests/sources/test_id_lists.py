import pytest

from figtrace.settings import UsageError
from figtrace.sources.id_lists import checked_ids, read_id_list

IDS = ["2301.00230", "0704.0001v2", "math/0309136"]


@pytest.mark.parametrize(
    "content",
    [
        b"2301.00230\n0704.0001v2\nmath.GT/0309136\n2301.00230",
        "# mine\r\n2301.00230, 0704.0001V2  # two\r\n\r\nmath/0309136\r\n".encode("utf-16"),
        b"arXiv:2301.00230\nhttps://arxiv.org/pdf/0704.0001v2.pdf\narxiv.org/abs/math/0309136",
        b'10.48550/arXiv.2301.00230\n\'0704.0001v2\n="math/0309136"',
        b'List\n\nTitle;ID;arXiv ID\n"A; #b";1;2301.00230\nC;2;0704.0001v2\n;;\nD;3;math/0309136',
        b"id,title\n2301.00230,A\n0704.0001v2,B\nmath/0309136,C",
        b"title,id\nTask #1,2301.00230\nB,0704.0001v2\nC,math/0309136",
    ],
)
def test_lists_are_read_as_people_save_them(tmp_path, content):
    (file := tmp_path / "ids.csv").write_bytes(content)
    assert read_id_list("arxiv", file) == IDS


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (b"id\n2301.00236\n2301.0023", "line 3: '2301.0023' .* drops an id's zeros"),
        (b"704.0001", "drops an id's zeros"),
        (b"id;title\n2301,00236;A", "line 2: .* formatted as text"),
        (b"id,title\n,A", "line 2: has no id"),
        (b"2301.00236,A title", "put the heading id"),
        (b"# nothing", "holds no id"),
        (b"PK\x03\x04", "workbook"),
    ],
)
def test_a_doubtful_list_is_refused_with_its_line(tmp_path, content, said):
    (file := tmp_path / "ids.csv").write_bytes(content)
    with pytest.raises(UsageError, match=said):
        read_id_list("arxiv", file)


def test_the_other_services_ids():
    typed = ["https://openalex.org/w12,W13", "https://doi.org/10.1002/(SICI)1:2;2-A"]
    assert checked_ids("openalex", typed) == ["W12", "W13", "10.1002/(sici)1:2;2-a"]
    typed = ["https://ieeexplore.ieee.org/document/9568778/", "9781308.0 doi:10.1109/5.771073"]
    assert checked_ids("ieee", typed) == ["9568778", "9781308", "10.1109/5.771073"]
    with pytest.raises(UsageError, match="one number or several"):
        checked_ids("ieee", ["9,568,778"])
