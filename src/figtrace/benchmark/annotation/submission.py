"""A markup with who made it, of what and when."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import UTC, datetime

from figtrace.benchmark.annotation.markup import Markup
from figtrace.diagram.gold import Labels

_NEVER = datetime.min.replace(tzinfo=UTC)


class UnreadableFile(ValueError):
    """A whole file is refused. The message gives the cause, and the caller adds the file."""


@dataclass(frozen=True)
class Submission:
    figure: str  # a figure's id or, from another labelling config, the picture's address
    annotator: str
    markup: Markup
    source: str = ""  # the file's name
    original: str = ""  # the file's SHA-256, once it is kept
    uid: str | None = None  # the same in every export of this annotation
    updated: datetime | None = None
    decisive: bool = False  # it settles the diagram
    blind: bool = False  # nothing was filled in beforehand
    adjudicates: bool = False  # it was made in sight of the others, so it is no second opinion
    edits_questions: bool = False  # it began with the others' questions, and so replaces them
    labels: Labels = "annotated"
    picture_sha256: str | None = None
    language: str | None = None
    genre: str | None = None

    @property
    def slot(self) -> tuple[str, str, bool, Labels]:
        """A later submission replaces an earlier one here. A model's never replaces a person's."""
        return self.figure, self.annotator, self.adjudicates, self.labels


def oldest_first(submissions: Iterable[Submission]) -> list[Submission]:
    """By their own time, and then in the given order."""
    return sorted(submissions, key=lambda each: each.updated or _NEVER)


def last_versions(submissions: Iterable[Submission]) -> list[Submission]:
    """An annotation is in every later export again, perhaps corrected."""
    ordered = enumerate(oldest_first(submissions))
    return oldest_first(
        {(each.figure, each.uid or place): each for place, each in ordered}.values()
    )


def latest(submissions: Iterable[Submission]) -> list[Submission]:
    """Each annotator's last annotation of each figure, and their last adjudication."""
    own = {each.slot: each for each in last_versions(submissions)}
    return [own[key] for key in sorted(own)]
