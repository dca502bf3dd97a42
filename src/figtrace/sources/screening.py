"""Screening by metadata, before anything is downloaded."""

import re
import unicodedata

from figtrace.settings.harvest import ScreenSettings
from figtrace.sources.licences import code_of_licence
from figtrace.sources.listing import Listing


def broken_rule(listing: Listing, rules: ScreenSettings) -> tuple[str, str] | None:
    """The first rule that rejects the paper, and why. What is not known rejects nothing."""
    record = listing.record
    text = _folded(f"{record.title}\n{listing.abstract}")
    if rules.any_words and not any(_holds(text, word) for word in rules.any_words):
        return "any_words", "its title and abstract have none of the wanted words"
    for word in rules.no_words:
        if _holds(text, word):
            return "no_words", f"its title or abstract has {word!r}"
    own = {name.lower() for full in record.categories for name in (full, full.partition(".")[0])}
    if own and rules.categories and own.isdisjoint(map(str.lower, rules.categories)):
        return "categories", f"it is in {', '.join(record.categories)}"
    languages = {code.lower().partition("-")[0] for code in rules.languages}
    if record.language and languages and record.language.partition("-")[0] not in languages:
        return "languages", f"its language is {record.language}"
    for noun in ("pages", "figures", "citations"):
        count = getattr(listing, noun)
        if count is not None and count < getattr(rules, f"min_{noun}"):
            return f"min_{noun}", f"its number of {noun} is {count}"
    return None


def broken_licence_rule(listing: Listing, rules: ScreenSettings) -> tuple[str, str] | None:
    """Also drops the copies whose licence is not wanted, so that none is downloaded."""
    if not rules.licences:
        return None
    named = [place.licence for place in listing.locations] or [listing.record.licence]
    listing.locations = [
        place for place in listing.locations if code_of_licence(place.licence) in rules.licences
    ]
    if any(code_of_licence(licence) in rules.licences for licence in named):
        return None
    return "licences", f"its licence is {named[0] or 'unknown'}"


def _folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).casefold()


def _holds(text: str, word: str) -> bool:
    """As a whole word or its plural. Chinese has no spaces, so only Latin letters bound a word."""
    return re.search(rf"(?<![a-z]){re.escape(_folded(word))}(e?s)?(?![a-z])", text) is not None
