"""Table 2's metrics for one answer, each from 0 to 1, for short and for Chinese answers too."""

import re
from functools import cache

from rapidfuzz.distance import LCSseq
from sacrebleu.metrics import BLEU

from figtrace.diagram.matching import loosely

METRICS = {"bleu": "BLEU", "rouge_l": "ROUGE-L", "exact_match": "Exact match"}

_HAN = "\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0003ffff"
_WORD = re.compile(rf"[{_HAN}]|[^\W_{_HAN}]+")


def score_answer(reference: str, answer: str | None) -> dict[str, float]:
    """No answer scores 0."""
    if not answer:
        return dict.fromkeys(METRICS, 0.0)
    return {
        "bleu": bleu(reference, answer),
        "rouge_l": rouge_l(reference, answer),
        "exact_match": float(exact_match(reference, answer)),
    }


def bleu(reference: str, answer: str) -> float:
    """Sentence BLEU with effective order, without which no answer of under four words scores."""
    scorer = _bleu("zh" if re.search(f"[{_HAN}]", reference + answer) else "13a")
    return round(scorer.sentence_score(answer, [reference]).score / 100, 12)


def bleu_signatures() -> list[str]:
    return [str(_bleu(tokenizer).get_signature()) for tokenizer in ("13a", "zh")]


@cache
def _bleu(tokenizer: str) -> BLEU:
    # sacreBLEU gives no signature until it has seen how many references there are.
    return BLEU(tokenize=tokenizer, effective_order=True, references=[[""]])


def rouge_l(reference: str, answer: str) -> float:
    """The F1 of the longest common subsequence of words, where a Chinese character is a word."""
    wanted, given = _words(reference), _words(answer)
    return 2 * LCSseq.similarity(wanted, given) / (len(wanted) + len(given))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.lower()) or text.split()  # an answer may be a sign, such as +


def exact_match(reference: str, answer: str) -> bool:
    return _plain(reference) == _plain(answer)


def _plain(text: str) -> str:
    return loosely(text).rstrip(".。") or loosely(text)
