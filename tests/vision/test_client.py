import base64
import pickle
import threading
import traceback
from datetime import UTC, datetime, timedelta
from email.utils import format_datetime
from io import BytesIO

import numpy as np
import pytest
from PIL import Image

from figtrace.settings import UsageError, load_settings
from figtrace.settings.vision import VisionSettings
from figtrace.vision.answering import ShortAnswer
from figtrace.vision.client import Reply, VisionModel
from figtrace.vision.errors import ModelUnavailable, UnusableReply
from figtrace.vision.usage import Usage
from tests.vision.server import BUSY, HANG_UP, REFUSAL, TRUNCATED, Http, fails, says

GOOD = {"answer": "水泵"}
KEY = "made-up-key-0123456789"


def ask(model, prompt="Which?", picture=None):
    return model.ask(prompt, ShortAnswer, picture).answer


def test_a_request_has_the_documented_form(server, model_with, monkeypatch):
    monkeypatch.setenv("FIGTRACE_API_KEY", f"{KEY}\n")
    server.script = [GOOD]
    assert ask(model_with(max_pixels=100), picture=np.zeros((200, 400, 3), np.uint8)) == "水泵"
    (request,) = server.requests
    assert request.path == "/v1/chat/completions"
    assert request.headers["Authorization"] == f"Bearer {KEY}"
    assert (request.body["model"], request.body["max_tokens"]) == ("toy", 8192)
    assert '"required":["answer"]' in request.prompt
    png = base64.b64decode(request.picture.removeprefix("data:image/png;base64,"))
    assert Image.open(BytesIO(png)).size == (100, 50)


@pytest.mark.parametrize("ending", ["", "/", "/v1/", "/v1/chat/completions"])
def test_an_endpoint_may_be_written_in_any_usual_way(server, model_with, ending):
    server.script = [GOOD]
    ask(model_with(endpoint=server.endpoint.removesuffix("/v1") + ending))
    assert server.requests[0].path == "/v1/chat/completions"
    assert "Authorization" not in server.requests[0].headers


def test_every_schema_suits_strict_mode():
    from figtrace.vision import link_repair, regions, scene_graph, type_repair  # noqa: F401

    replies = Reply.__subclasses__()
    assert len(replies) > 10
    for schema in (reply.model_json_schema() for reply in replies):
        assert schema["additionalProperties"] is False
        assert schema["required"] == list(schema["properties"])


def test_a_busy_or_broken_server_is_tried_again(server, model):
    server.script = [BUSY, fails(503, "Loading"), HANG_UP, Http(200, "<html>Proxy"), GOOD]
    assert ask(model) == "水泵"
    assert model.usage == Usage(requests=1, retries=4, prompt_tokens=100, completion_tokens=10)


def test_the_pause_that_a_server_asks_for_is_kept(server, model, monkeypatch):
    pauses = []
    monkeypatch.setattr("tenacity.nap.time.sleep", pauses.append)
    date = format_datetime(datetime.now(UTC) + timedelta(seconds=100), usegmt=True)
    both = fails(429, "Wait", retry_after="9", retry_after_ms="1500")
    server.script = [both, fails(429, "Wait", retry_after="7"), fails(503, "", retry_after=date)]
    server.script += [GOOD]
    ask(model)
    assert pauses[:2] == [1.5, 7] and 30 < pauses[2] <= 100


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([BUSY] * 3, "429: Slow down; vision.retries is 2"),
        ([fails(429, "Pay first", "insufficient_quota")], "Pay first"),
        ([fails(429, "Tomorrow", retry_after="86400")], "a pause of 86,400 seconds"),
        ([fails(401, "No")], "the key in FIGTRACE_API_KEY is not set"),
        ([fails(404, "No model toy")], "404: No model toy"),
        ([Http(307, "", (("Location", "/elsewhere"),))], "answered 307"),
    ],
)
def test_a_server_that_will_not_serve_is_given_up_on(server, model_with, replies, words):
    server.script = [*replies, GOOD]
    with pytest.raises(ModelUnavailable, match=words) as caught:
        ask(model_with(retries=2))
    assert server.script == [GOOD]
    copy = pickle.loads(pickle.dumps(caught.value))
    assert (copy.cause, copy.message) == ("model", caught.value.message)


def test_a_silent_server_times_out(server, model_with):
    over = threading.Event()
    server.script = [lambda request: over.wait() and HANG_UP]
    with pytest.raises(ModelUnavailable, match=r"vision\.timeout_seconds is 0\.5"):
        ask(model_with(timeout_seconds=0.5, retries=0))
    over.set()


def test_parameters_that_a_server_refuses_are_left_out_from_then_on(server, model_with):
    server.script = [
        fails(400, "Unsupported parameter: 'max_tokens'. Use 'max_completion_tokens' instead."),
        fails(400, "'temperature' does not support 0 with this model."),
        fails(400, "This response_format type is unavailable."),
        GOOD,
        GOOD,
    ]
    ask(model_with())
    ask(model_with(), "And now?")
    assert server.requests[-1].body.keys() == {"model", "messages", "max_completion_tokens"}


@pytest.mark.parametrize(
    ("bad", "told"),
    [
        (TRUNCATED, "cut off at the token limit"),
        (says(GOOD, finish_reason="length"), "cut off at the token limit"),
        (says("Sorry, I can't read pictures."), "no JSON object"),
        (says(None), "no JSON object"),
        (says('{"answer": "a",}'), "Invalid JSON"),
        (says({"reply": "a"}), "answer: Field required"),
    ],
)
def test_an_unusable_reply_is_asked_for_again_with_its_error(server, model, bad, told):
    server.script = [bad, GOOD]
    assert ask(model) == "水泵"
    assert told in server.requests[1].body["messages"][-1]["content"]
    assert model.usage == Usage(requests=2, repairs=1, prompt_tokens=200, completion_tokens=20)


def test_thinking_and_fences_round_the_object_are_passed_over(server, model):
    server.script = ['<think>{"answer": 1}?</think>Here:\n```json\n{"answer": 24}\n```']
    assert ask(model) == "24"


@pytest.mark.parametrize(
    ("replies", "words"),
    [
        ([TRUNCATED] * 3, r"cut off .*vision.max_tokens is 8,192"),
        ([REFUSAL], "refused: I cannot help"),
        ([says(GOOD, finish_reason="content_filter")], "refused: content filter"),
        ([fails(400, "Too long", "exceed_context_size_error")], "400: Too long"),
    ],
)
def test_a_failure_is_counted_and_never_cached(server, model, replies, words):
    server.script = [*replies, GOOD]
    with pytest.raises(UnusableReply, match=words):
        ask(model)
    assert model.usage.failures == 1
    assert ask(model) == "水泵"


def test_a_reply_is_cached_by_what_was_asked_and_of_whom(server, model_with, vision, monkeypatch):
    server.script, server.by_stage = [TRUNCATED], {"ShortAnswer": GOOD}
    ask(model_with())
    monkeypatch.setenv("FIGTRACE_API_KEY", KEY)
    again = model_with(max_tokens=99)
    assert (ask(again), again.usage) == ("水泵", Usage(cached=1))

    (file,) = vision.cache.glob("*/*.json")
    file.write_text('{"format": 1, "cont')
    ask(again)
    ask(again, "Another?")
    ask(again, picture=np.zeros((9, 9, 3), np.uint8))
    ask(again, picture=np.ones((9, 9, 3), np.uint8))
    ask(model_with(model="other"))
    assert len(server.requests) == 2 + 5


@pytest.mark.parametrize(
    "reply",
    [
        fails(401, f"Wrong key {KEY}"),
        fails(400, f"Bad header: Bearer {KEY}"),
        Http(500, f"Dump: {KEY}"),
        says(None, refusal=f"Not for {KEY}"),
        says(f"Your key is {KEY}"),
    ],
)
def test_a_key_that_the_server_echoes_reaches_no_error_or_log(
    server, model_with, monkeypatch, caplog, reply
):
    monkeypatch.setenv("FIGTRACE_API_KEY", KEY)
    caplog.set_level("DEBUG")
    server.script = [reply]
    with pytest.raises((ModelUnavailable, UnusableReply)) as caught:
        ask(model_with(retries=0, repairs=0))
    assert KEY not in "".join(traceback.format_exception(caught.value)) + caplog.text


def test_a_key_reaches_no_cached_reply(server, model, vision, monkeypatch):
    monkeypatch.setenv("FIGTRACE_API_KEY", KEY)
    server.script = [{"answer": KEY}]
    assert ask(model) == "[key]"
    (file,) = vision.cache.glob("*/*.json")
    assert KEY not in file.read_text()


def test_a_malformed_key_is_refused_unquoted(server, model, monkeypatch):
    monkeypatch.setenv("FIGTRACE_API_KEY", f"{KEY}\n{KEY}")
    with pytest.raises(ModelUnavailable, match="characters that no key has"):
        ask(model)
    assert not server.requests


@pytest.mark.parametrize(
    "setting",
    [
        {"vision.endpoint": f"http://me:{KEY}@localhost/v1"},
        {"vision.endpoint": f"http://localhost/v1?key={KEY}"},
        {"vision.endpoint": KEY},
        {"vision.key_variable": KEY},
        {"vision.key": KEY},
    ],
)
def test_a_key_among_the_settings_is_refused_unquoted(setting):
    with pytest.raises(UsageError) as caught:
        load_settings(None, setting)
    assert KEY not in str(caught.value)


def test_there_is_no_endpoint_until_the_user_sets_one():
    with pytest.raises(UsageError, match="needs a model"):
        VisionModel(VisionSettings(model="toy"))
