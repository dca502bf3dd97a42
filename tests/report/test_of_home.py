from figtrace.report import ReportSection
from figtrace.report.of_home import keep_section, write_home_report
from figtrace.store.home import Home


def test_a_damaged_page_costs_only_itself_and_its_files_can_go_at_once(tmp_path, caplog):
    def stored():
        return "".join(file.read_text("utf-8") for file in home.report.glob("files/*/*.js"))

    home = Home.create(tmp_path / "home")
    for name in ("whole", "damaged"):
        keep_section(home, ReportSection(name=name, title=name, text=f"The {name} one."))
    write_home_report(home)
    assert "The damaged one." in stored()
    (home.store / "sections" / "damaged.json").write_text('{"format": 1, "na')
    write_home_report(home, spare_last=False)
    assert "damaged.json is damaged" in caplog.text
    assert ("The whole one." in stored(), "The damaged one." in stored()) == (True, False)
