"""The child's side of `isolation`: run jobs until the parent goes."""

import errno
import os
import pickle
import queue
import sys
import threading
import traceback
from pathlib import Path
from typing import BinaryIO

from pydantic import ValidationError

from figtrace.documents.errors import DISK_FULL, BadInput


def serve() -> None:
    replies = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
    os.dup2(sys.stderr.fileno(), sys.stdout.fileno())  # a library's prints must not pass as replies
    requests = queue.SimpleQueue[bytes]()
    threading.Thread(target=_listen, args=(sys.stdin.buffer, requests), daemon=True).start()

    def reply(finished: bool = False, value: object = None) -> None:
        replies.write(pickle.dumps((finished, value)))
        replies.flush()

    while True:
        request = requests.get()
        try:
            job, task = pickle.loads(request)
            reply()
            reply(True, job(task, reply))
        except Exception as error:
            reply(True, as_failure(error))


def _listen(pipe: BinaryIO, requests: "queue.SimpleQueue[bytes]") -> None:
    try:
        while True:
            requests.put(pickle.load(pipe))
    finally:
        os._exit(0)  # the parent is gone, perhaps in the middle of a job


def as_failure(error: Exception) -> BadInput:
    if isinstance(error, BadInput):
        return error
    if isinstance(error, MemoryError):
        return BadInput("memory", "parsing ran out of memory")
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return BadInput(DISK_FULL, str(error.strerror))
    if isinstance(error, ValidationError):
        return BadInput("invalid", f"its parse breaks a rule: {error.errors()[0]['msg']}")
    frame = traceback.extract_tb(error.__traceback__)[-1]
    words = " ".join(str(error).split())
    place = f"{Path(frame.filename).name}:{frame.lineno}"
    return BadInput("error", f"{type(error).__name__}: {words} (at {place})")
