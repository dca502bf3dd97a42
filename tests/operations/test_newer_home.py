"""Every command that takes `--home`, including those that are added later."""

import json

import pytest
import typer.main

from figtrace.cli import app
from figtrace.settings import UsageError


def commands_with_a_home(group, words=()):
    for name, each in group.commands.items():
        if hasattr(each, "commands"):
            yield from commands_with_a_home(each, (*words, name))
        elif any("--home" in parameter.opts for parameter in each.params):
            yield pytest.param((*words, name), each, id=" ".join((*words, name)))


def required_words(called):
    for parameter in called.params:
        if parameter.required or "--query" in parameter.opts:
            yield from [option for option in parameter.opts if option.startswith("--")][:1]
            yield "1"


@pytest.fixture(autouse=True)
def _without_a_network(monkeypatch):
    """Should a harvest ever fail to refuse, it must still reach nobody."""
    for name in ("socket.getaddrinfo", "socket.socket.connect"):
        monkeypatch.setattr(name, lambda *_, **__: pytest.fail("it went on to the network"))


@pytest.mark.parametrize(("words", "called"), [*commands_with_a_home(typer.main.get_command(app))])
def test_a_newer_home_is_refused_untouched(tmp_path, monkeypatch, command, words, called):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "1").write_text("[]")  # so that 1 does for a number, a word and a file
    (home := tmp_path / "home").mkdir()
    (stamp := home / "figtrace-home.json").write_text(json.dumps({"format": 99}))
    try:
        result = command(*words, *required_words(called), "--home", home)
        assert words == ("doctor",) and result.exit_code  # it reports, where the rest refuse
        said = result.output
    except UsageError as error:
        said = str(error)
    assert "this home has format 99" in said
    assert list(home.iterdir()) == [stamp]
    assert json.loads(stamp.read_text()) == {"format": 99}
