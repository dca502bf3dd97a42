"""A service's rate rule, kept by all the processes of a user and all the machines of a home."""

import os
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Literal

from filelock import FileLock
from pydantic import BaseModel, ValidationError

from figtrace.sources.errors import HarvestStopped
from figtrace.store.atomic import write_atomically
from figtrace.store.home import Home
from figtrace.store.keys import key_of

GIVE_WAY_SECONDS = 0.1  # longer than a lock's polling, so that a waiting process gets its turn


class _State(BaseModel):
    format: Literal[1] = 1
    last: dict[str, float] = {}  # when each lane's latest request ended
    not_before: float = 0.0
    day: str = ""
    calls: int = 0  # on that day


class Pace:
    """One request at a time. Each lane, such as the API or the PDFs, has a gap of its own."""

    def __init__(
        self, home: Home, service: str, gaps: dict[str, float], calls_a_day: int | None = None
    ) -> None:
        self._service, self._gaps, self._calls_a_day = service, gaps, calls_a_day
        self._longest_wait = home.settings.harvest.max_wait_seconds
        folders = [*_users_folder(), home.store / "harvest" / "pace"]
        self._files = [folder / f"{key_of(service)}.json" for folder in folders]
        self._state = _State()

    @contextmanager
    def turn(self, lane: str) -> Iterator[None]:
        gap = self._gaps[lane]
        time.sleep(min(gap, GIVE_WAY_SECONDS))
        with ExitStack() as locks:
            for file in self._files:
                locks.enter_context(FileLock(file.with_suffix(".lock")))
            self._state = self._strictest()
            self._refuse_long_waits()
            # Never more than the gap, since another machine's clock may be ahead.
            rest = min(gap, self._state.last.get(lane, 0) + gap - time.time())
            time.sleep(max(0, rest, self._state.not_before - time.time()))
            self._state.calls += 1
            self._stamp(lane)  # also before, in case this process is killed
            try:
                yield
            finally:
                self._stamp(lane)

    def hold(self, seconds: float) -> None:
        """Called within a turn: no process asks again for so long."""
        self._state.not_before = time.time() + seconds

    def _refuse_long_waits(self) -> None:
        if self._state.not_before - time.time() > self._longest_wait:
            until = datetime.fromtimestamp(self._state.not_before, UTC)
            raise HarvestStopped(f"{self._service} asks for a pause until {until:%F %T} UTC")
        if self._calls_a_day is not None and self._state.calls >= self._calls_a_day:
            raise HarvestStopped(
                f"today's {self._calls_a_day} calls to {self._service} are used up (calls_a_day)"
            )

    def _strictest(self) -> _State:
        merged = _State(day=f"{datetime.now(UTC):%F}")
        for file in self._files:
            with suppress(FileNotFoundError, ValidationError):
                state = _State.model_validate_json(file.read_bytes())
                merged.not_before = max(merged.not_before, state.not_before)
                merged.calls = max(merged.calls, state.calls * (state.day == merged.day))
                for lane, moment in state.last.items():
                    merged.last[lane] = max(moment, merged.last.get(lane, 0))
        return merged

    def _stamp(self, lane: str) -> None:
        self._state.last[lane] = time.time()
        for file in self._files:
            write_atomically(file, self._state.model_dump_json())


def _users_folder() -> list[Path]:
    """None for an account that has no cache to write to, as in some containers."""
    with suppress(OSError, RuntimeError):
        cache = os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache"
        (folder := Path(cache, "figtrace", "pace")).mkdir(parents=True, exist_ok=True)
        if os.access(folder, os.W_OK):
            return [folder]
    return []
