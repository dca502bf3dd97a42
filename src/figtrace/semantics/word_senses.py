"""What a mention names, as far as its own words tell."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from figtrace.semantics.lexicon import TYPE_OF, Sense, senses, vocabulary, word_list
from figtrace.semantics.mentions import QUANTITY
from figtrace.semantics.words import HAN, base_form, is_chinese, key_of

# How far each kind of cue is trusted.
CERTAIN, KNOWN_HEAD, STEP, ENDING, KNOWN_MODIFIER = 0.95, 0.85, 0.8, 0.65, 0.5
LONGEST_ENTRY = 3  # words
LONGEST_CHINESE_ENTRY = 5  # characters
MIN_STEM = 3  # letters before an ending: "ring" is no gerund

_COMPARISON = re.compile(r"[^=<>≤≥]{1,8}[=<>≤≥]\s?[^=<>≤≥]{1,10}")
_ASSIGNMENT = re.compile(r"\w+\s?[=←]\s?[^\W\d].*[-+*/].*")
_POINT_IN_TIME = re.compile(r"(?i:day|week|month|year)s? \d+(?:[-–]\d+)?")
_CAMEL_HUMP = re.compile(r"(?<=[A-Za-z]{2})(?=[A-Z][a-z]{3})|(?<=[a-z]{2})(?=[A-Z][a-z]{2})")


class Guess(NamedTuple):
    sense: Sense
    confidence: float
    rivals: tuple[Sense, ...] = ()  # what the same word means in other fields


def sense_of(mention: str, own_terms: Mapping[str, Sense]) -> Guess | None:
    """`own_terms` are the user's, by key. None means that the words give no cue."""
    chinese = is_chinese(mention)
    words = list(re.sub(r"\W", "", mention)) if chinese else _english_words(mention)
    for first in range(len(words)):
        if sense := own_terms.get(key_of(("" if chinese else " ").join(words[first:]))):
            return Guess(sense, CERTAIN)
    if re.fullmatch(QUANTITY, mention) or _POINT_IN_TIME.fullmatch(mention):
        return Guess("value", CERTAIN)
    if is_question(mention) or _ASSIGNMENT.fullmatch(mention):
        return Guess("method", STEP)
    if _COMPARISON.fullmatch(mention):
        return Guess("value", ENDING)
    return _chinese(mention) if chinese else _english(words)


def is_question(mention: str) -> bool:
    first, *rest = mention.lower().split()
    return (
        mention.endswith(("?", "？"))
        or (bool(rest) and first in word_list("english", "question_words"))
        or any(word in mention for word in word_list("chinese", "question_words"))
    )


def _english_words(mention: str) -> list[str]:
    outside_brackets = re.sub(r"(?<=\w)\s*\([^()]*\)", " ", mention)
    return re.findall(r"[^\W_]+", outside_brackets)


def _english(words: list[str]) -> Guess | None:
    if named := _named(words, whole=True):
        return named
    parts = [part for word in words for part in _CAMEL_HUMP.split(word)]
    phrase = _head_phrase(parts)
    head = _named(_head_phrase(words)) or _listed(phrase)
    if head and head.sense == "data" and (source := _dataset_name(words)):
        return source
    head = head or (_by_ending(phrase[-1]) if phrase else None)
    if _is_step([word.lower() for word in parts], head):
        return Guess("method", STEP)
    if head:
        return head
    for end in range(len(parts), 0, -1):
        if modifier := _named(parts[:end]) or _listed(parts[:end]):
            return Guess(modifier.sense, KNOWN_MODIFIER)
    is_plural = (
        bool(phrase) and phrase[-1].endswith("s") and not base_form(phrase[-1]).endswith("s")
    )
    return Guess("data", KNOWN_MODIFIER) if is_plural else None


def _head_phrase(words: list[str]) -> list[str]:
    """The words up to the head: `Records` of `Records identified in 3 databases`."""
    prepositions = word_list("english", "prepositions")
    cut = next((n for n, word in enumerate(words) if n and word.lower() in prepositions), None)
    phrase = words[:cut]
    while len(phrase) > 1 and _trails(phrase) and not (_listed(phrase) or _named(phrase)):
        phrase = phrase[:-1]
    return phrase


def _trails(phrase: list[str]) -> bool:
    last = phrase[-1].lower()
    is_index = len(last) == 1 or any(character.isdigit() for character in last)
    return is_index or last.endswith("ed") or last in word_list("english", "trailing")


def _listed(phrase: list[str]) -> Guess | None:
    heads = senses("english", "heads")
    for length in range(min(LONGEST_ENTRY, len(phrase)), 0, -1):
        key = key_of(" ".join(phrase[-length:]))
        if found := heads.get(key) or heads.get(re.sub(r"(?<=[a-z]{3})\d+d?$", "", key)):
            if "data" in found and phrase[-1].endswith(("ings", "ions")):
                return Guess("data", KNOWN_HEAD)  # "embeddings" are results, never a step
            return Guess(found[0], KNOWN_HEAD, found[1:])
    return None


def _named(words: list[str], whole: bool = False) -> Guess | None:
    """A proper name at the end of the words, or with `whole`, making up all of them."""
    names = senses("names", "names")
    for length in [len(words)] if whole else range(min(LONGEST_ENTRY, len(words)), 0, -1):
        written = " ".join(words[-length:])
        key = key_of(written)
        found = names.get(key) or names.get(re.sub(r"(?:v?\d+[a-z]?)?[α-ω]?$", "", key, count=1))
        # "React" is a library and "ERK" a kinase, but "react" is a word.
        if found and (not written.islower() or not written.isalpha()):
            return Guess(found[0], KNOWN_HEAD, found[1:])
    return None


def _dataset_name(words: list[str]) -> Guess | None:
    """`KITTI images` and `ABCD dataset` name a data set; `training dataset` does not."""
    guesses = [_named([word]) for word in words]
    is_listed = any(guess and guess.sense == "dataset" for guess in guesses)
    is_set = base_form(words[-1]) in ("dataset", "corpus", "benchmark")
    is_acronym = len(words) == 2 and words[0].isupper() and not words[1].isupper()
    return Guess("dataset", STEP) if is_listed or (is_set and is_acronym) else None


def _is_step(words: list[str], head: Guess | None) -> bool:
    if not words:
        return False
    first, second = words[0], words[1] if len(words) > 1 else ""
    names_a_tool = head is not None and TYPE_OF[head.sense] == "Tool"
    if first in word_list("english", "verbs", "likely_verbs"):
        return (
            not (names_a_tool and len(words) == 2)
            if second
            else head is None or first in word_list("english", "verbs")
        )
    before_object = second in word_list("english", "determiners") or second in ("to", "into", "at")
    if first in word_list("english", "noun_verbs"):
        return before_object or (head is None and not second)
    if first.endswith("ing") and len(first) >= MIN_STEM + len("ing") and second:
        qualifies = first in word_list("english", "qualifying_gerunds") or names_a_tool
        return before_object or not qualifies
    # An unknown word before an object, as in "Thaw the cells".
    return second in ("a", "an", "the", "all", "each") and first.isalpha() and len(first) > MIN_STEM


def _by_ending(word: str) -> Guess | None:
    if word.isupper() and len(word) < 7:
        return None  # an acronym's letters spell no ending
    singular, endings = base_form(word.rstrip("0123456789")), vocabulary("english")["endings"]
    fits = [
        (len(ending), sense)
        for sense in TYPE_OF
        for ending in endings.get(sense, ())
        if singular.endswith(ending) and len(singular) >= len(ending) + MIN_STEM
    ]
    return Guess(max(fits)[1], ENDING) if fits else None


def _chinese(mention: str) -> Guess | None:
    text = re.sub(r"(?<=\w)[(（][^()（）]*[)）]", "", mention)
    phrase = re.sub(f"[^{HAN}]+$", "", text)
    if (
        phrase.startswith(tuple(word_list("chinese", "verbs")))
        and not phrase.startswith(tuple(word_list("chinese", "false_verbs")))
        and not phrase.endswith(tuple(word_list("chinese", "noun_endings")))
    ):
        return Guess("method", STEP)
    latin_end = _english_words(text[len(phrase) :])
    if guess := _named(latin_end) or _listed(latin_end):
        return guess
    heads = senses("chinese", "heads")
    for end in range(len(phrase), 0, -1):
        at_end = end == len(phrase)
        # Away from the end, a single character is as likely to be part of another word.
        for length in range(min(LONGEST_CHINESE_ENTRY, end), 0 if at_end else 1, -1):
            if found := heads.get(phrase[end - length : end]):
                trust = KNOWN_MODIFIER if not at_end else KNOWN_HEAD if length > 1 else ENDING
                return Guess(found[0], trust, found[1:])
    return None
