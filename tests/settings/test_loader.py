import pytest

from figtrace.settings import Settings, UsageError, load_settings

TOML = '[workers]\njobs = 3\n\n[semantics.terms]\nTool = ["显微镜"]\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    file = tmp_path / "figtrace.toml"
    file.write_text(TOML, encoding=encoding, newline=newline)
    settings = load_settings(file)
    assert settings.workers.jobs == 3
    assert settings.semantics.terms == {"Tool": ("显微镜",)}
    assert settings.limits == Settings().limits


@pytest.mark.parametrize(
    ("content", "words"),
    [
        (b"[workers]\njbos = 2", "workers.jbos is not a setting; did you mean workers.jobs?"),
        (b'ocr = "easyocr"', "did you mean reading.ocr?"),
        (b"[workers]\njobs = 0", "workers.jobs: Input should be greater than or equal to 1"),
        (b'[reading]\nocr = "tesseract"', "'rapidocr' or 'easyocr' (it is 'tesseract')"),
        (b"workers = 2", "workers should be a table"),
        (b"[workers]\njobs = ", "is not valid TOML"),
        ("# 设置".encode("gbk"), "save it as UTF-8"),
    ],
)
def test_a_mistake_is_named_with_its_file(tmp_path, content, words):
    file = tmp_path / "figtrace.toml"
    file.write_bytes(content)
    with pytest.raises(UsageError) as raised:
        load_settings(file)
    assert str(raised.value).startswith(f"{file}: ")
    assert words in str(raised.value)


def test_an_option_overrules_the_file_and_leaves_the_rest_of_its_table(tmp_path):
    file = tmp_path / "figtrace.toml"
    file.write_text("[workers]\njobs = 3\nmax_seconds = 5")
    settings = load_settings(file, {"workers.jobs": 1, "profile": "small", "reading.ocr": None})
    assert (settings.workers.jobs, settings.workers.max_seconds) == (1, 5)
    assert (settings.profile, settings.reading.ocr) == ("small", "rapidocr")


def test_a_path_is_relative_to_the_file(tmp_path):
    file = tmp_path / "figtrace.toml"
    file.write_text('[reading]\neasyocr_models = "weights"')
    assert load_settings(file).reading.easyocr_models == tmp_path / "weights"
