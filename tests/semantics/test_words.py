import pytest

from figtrace.diagram import Snippet
from figtrace.semantics.sentences import split_sentences
from figtrace.semantics.words import Wording, canonical_id, key_of


@pytest.mark.parametrize(
    ("name", "text", "found"),
    [
        ("Tokenizer", "two tokeni-\nzers run", ["tokeni-\nzers"]),
        ("Signal processing", "the signal proces- sing unit", ["signal proces- sing"]),
        ("Filter", "a ﬁl\ufffeter", ["ﬁl\ufffeter"]),
        ("Preprocessing", "Pre-processing helps", ["Pre-processing"]),
        ("ResNet", "a ResNet-based model", ["ResNet"]),
        ("Query", "all queries", ["queries"]),
        ("Rank", "franks and ranking", []),
        ("特征提取", "先做特征\n提取。", ["特征\n提取"]),
    ],
)
def test_a_name_is_found_however_it_is_set(name, text, found):
    assert [span.of(text) for span in Wording(text).find(key_of(name))] == found


@pytest.mark.parametrize(
    "spellings",
    [
        ("Bi-LSTM", "BiLSTMs", "ＢｉＬＳＴＭ"),
        ("the feature maps", "Feature Map"),
        ("Meta-analyses", "meta analysis"),
        ("特征 提取", "特征提取"),
    ],
)
def test_spellings_share_a_canonical_id(spellings):
    assert len(set(map(canonical_id, spellings))) == 1


@pytest.mark.parametrize(
    "pair", [("CD4+", "CD4-"), ("C", "C++"), ("1.5", "15"), ("-3", "3"), ("x'", "x"), ("AWS", "AW")]
)
def test_different_things_keep_different_ids(pair):
    assert canonical_id(pair[0]) != canonical_id(pair[1])


@pytest.mark.parametrize(
    "sentences",
    [
        ["See Fig. 2 for it (e.g. Rats).", "It took 0.5 s.", "Why?"],
        ["As Roe et al. (2020) say, E. coli grows.", "It divides.12", "Then it rests."],
        ["Take x1, . . ., x5 in turn.", "Stop."],
        ["先采样。", "再分析；", "最后汇总"],
    ],
)
def test_sentences_are_exact_parts_of_the_page(sentences):
    page = "heading\n" + " ".join(sentences)
    found = list(split_sentences(Snippet(text=page[8:], origin="body", page=2, offset=8)))
    assert [sentence.text for sentence in found] == sentences
    assert all(page.startswith(sentence.text, sentence.offset) for sentence in found)
