from datetime import date
from io import BytesIO

import pytest
from openpyxl import Workbook

from figtrace.benchmark.annotation.markup import QaPair
from figtrace.benchmark.annotation.sheets import read_sheet
from figtrace.benchmark.annotation.submission import UnreadableFile

HEADER = "figure_id,category,question,answer\n"


@pytest.mark.parametrize(
    "content",
    [
        f'{HEADER}plant,Q1,"哪个, which?",Pump\nplant,Q2,,\n'.encode(),
        f'{HEADER}plant,Q1,"哪个,\nwhich?", Pump\u00a0\r\n'.encode("utf-8-sig"),
        "Our questions\n\nAnswer;Figure ID;Category;Question\nPump;plant;q1;哪个, which?".encode(),
        "figure\tcategory\tquestion\tanswer\nplant\tEntity\t哪个, which?\tPump".encode("utf-16"),
    ],
)
def test_the_ways_that_spreadsheets_save_text(content):
    pairs, faults = read_sheet(content)
    assert ([row[1:] for row in pairs], faults) == (
        [("plant", QaPair("Q1", "哪个, which?", "Pump"))],
        [],
    )


def test_a_row_at_fault_is_named_and_the_rest_are_read():
    rows = "plant,Q5,A?,a\nplant,Q1,B?,\nplant,Q1,C, or D?,c\nplant,Q1,E?,#NAME?\nplant,Q4,F?,f"
    pairs, faults = read_sheet((HEADER + rows).encode())
    assert [row[0] for row in pairs] == ["row 6"]
    causes = (
        "row 2: has the category",
        "row 3: has no answer",
        "row 4: has more",
        "row 5: has the error",
    )
    assert len(faults) == 4
    assert all(map(str.startswith, faults, causes))


def test_a_workbook_gives_what_its_cells_show():
    book = Workbook()
    sheet = book.create_sheet("Questions")
    sheet.append(HEADER.strip().split(","))
    for answer, form in ((2.0, "General"), (0.5, "0%"), (1.5, "0.00"), (date(2026, 1, 2), "d-mmm")):
        sheet.append(["plant", "Q4", "How much?", answer])
        sheet.cell(sheet.max_row, 4).number_format = form
    sheet.merge_cells("A2:A5")
    book.save(saved := BytesIO())
    pairs, (fault,) = read_sheet(saved.getvalue())
    assert [(row[1], row[2].answer) for row in pairs] == [
        ("plant", a) for a in ("2", "50%", "1.50")
    ]
    assert fault.startswith("row 5: has 2026-01-02")


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (f"{HEADER}plant,Q1,哪个,泵".encode("gbk"), "save it as CSV UTF-8"),
        (b"plant,Q1,Which?,Pump", "no header row"),
        (f'{HEADER}plant,Q1,A?,"a\nplant,Q1,B?,b'.encode(), "row 2: has a quote"),
        (b"PK\x03\x04 cut short", "damaged"),
    ],
)
def test_a_sheet_is_refused_with_its_cause(content, cause):
    with pytest.raises(UnreadableFile, match=cause):
        read_sheet(content)
