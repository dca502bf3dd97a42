"""Addresses as they may be printed and stored."""

import re

_USER = re.compile(r"(?<=://)(?!/)\S*@")  # to the last @, since a password may hold one
_PARAMETER = re.compile(r"(?<=password=)[^&\s]+", re.I)


def without_passwords(text: str) -> str:
    return _PARAMETER.sub("[hidden]", _USER.sub("", text))
