"""What a caption's words say about its figure."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from figtrace.diagram import FigureKind
from figtrace.papers.figures.labels import plain

# A word that names the kind of figure outright, one that names its usual subject, and a hint.
NAMES, SUGGESTS, HINTS = 3.0, 2.0, 1.0
LATER_SENTENCES = 0.35  # the title says what the figure is, and the rest what it is about
LATER_WORDS = 0.75  # "Accuracy of the architectures" is about accuracy

_VOCABULARY: list[tuple[FigureKind, float, str, str]] = [
    (
        "diagram",
        NAMES,
        "(?<!phase )(?<!bar )(?<!scatter )diagram|flow ?chart|flow-chart|schematic|work-?flow"
        "|architecture|pipeline|framework|overview|taxonom(?:y|ie)|ontology|uml|consort|prisma"
        "|(?:data|control|process|study) flow|state machine|graphical model",
        "流程|框架|架构|框图|结构图|示意|模型图|原理图|拓扑|技术路线|体系|类图|用例图|时序图|关系图",
    ),
    (
        "diagram",
        SUGGESTS,
        "structure|scheme|process|procedure|step|stage|module|topology|hierarchy|pathway|mechanism"
        "|illustrat(?:ion|e|ing)|(?:life ?)?cycle|layout|set-?up|circuit|tree|design|outline"
        "|component|protocol|conceptual|organi[sz]ation|methodology|automaton|sketch",
        "结构|过程|模块|机制|原理|步骤|组成|电路|设计|方案|概览|总览",
    ),
    (
        "diagram",
        HINTS,
        "model|network|system|graph of|approach|encoder|decoder|layer|block|flow|node|relation",
        "模型|网络|系统|方法|编码器|图谱",
    ),
    (
        "chart",
        NAMES,
        "(?:box|scatter)?plot(?:ted)?|curve|histogram|heat ?map|spectr(?:um|a)|waveform"
        "|(?:bar|pie|line|radar) (?:chart|graph|diagram)|confusion matri(?:x|ce)|t-?sne|umap"
        "|as a function of|error bar|[xy][- ]axis|kaplan|roc|graph showing|time series",
        "曲线|柱状|直方|散点|折线|饼图|热力图|热图|箱线|混淆矩阵|波形|[光频能图]谱图|趋势",
    ),
    (
        "chart",
        SUGGESTS,
        "accuracy|performance|distribution|precision|recall|f1|bleu|perplexity|throughput|latency"
        "|score|(?:effect|impact|influence) of|versus|vs|rate|percentage|proportion|number of"
        "|correlation|convergence|frequency|scal(?:ing|ability)|speed-?up|over time"
        "|run(?:ning )?time|ablation|survey result|evaluation result|experimental result"
        "|mean|average|probability|coefficient|consumption|sensitivity|trend|trajector(?:y|ie)",
        "准确率|精度|性能|分布|影响|变化|召回|误差|占比|比例|统计|随|耗时|得分|收敛|实验结果",
    ),
    (
        "chart",
        HINTS,
        "result|comparison|loss|error|response|cost|value|time|ratio|visuali[sz]ation|growth",
        "结果|对比|比较|率|损失|可视化",
    ),
    (
        "photo",
        NAMES + SUGGESTS,  # a screenshot is full of boxes, and is usually of a "system"
        "photo(?:graph)?|screen ?shot|screen capture|(?:photo)?micrograph|microscopy|radiograph"
        "|(?:sem|tem|mr|mri|ct|ultrasound|confocal) (?:image|scan)|scale bar|staining|western blot",
        "照片|截图|实物|形貌|显微|染色",
    ),
    (
        "photo",
        SUGGESTS,
        "user interface|gui|web ?(?:page|site)|qualitative (?:result|comparison|example)"
        "|(?:sample|example|test|generated) image|rendering|dashboard",
        "界面|页面|效果图|现场",
    ),
    ("photo", HINTS, "image|picture|interface|snapshot|view", "图像|图片|影像"),
    (
        "other",
        SUGGESTS,
        "pseudo-?code|code|listing|snippet|prompt|template|table|format|excerpt|formula|json|xml",
        "代码|公式|格式|模板|提示词",
    ),
    ("other", HINTS, "example|sample|rule|algorithm|output|map", "示例|样例|实例|例子|地图"),
]
_PATTERNS = [
    (kind, weight, re.compile(rf"(?<![a-z])(?:{english})(?:e?s)?(?![a-z])|{chinese}"))
    for kind, weight, english, chinese in _VOCABULARY
]
_TITLE = re.compile(r".{16,}?(?:\.\s|。|$)")


@dataclass(frozen=True)
class Clue:
    kind: FigureKind
    weight: float
    reason: str


def caption_clues(caption: str) -> Iterator[Clue]:
    """The most telling word for each kind."""
    text = plain(caption).lower()[:700]
    title = found.end() if (found := _TITLE.match(text)) else len(text)
    hits = [(kind, w, hit) for kind, w, pattern in _PATTERNS if (hit := pattern.search(text))]
    # A phrase's head comes first in English, and last in Chinese.
    in_title = [hit for _, w, hit in hits if hit.start() < title and w > HINTS]
    head = min(in_title, key=lambda h: h.start() if h[0].isascii() else -h.end(), default=None)
    best: dict[FigureKind, Clue] = {}
    for kind, weight, hit in hits:
        if hit is not head:
            weight *= LATER_WORDS if hit.start() < title else LATER_SENTENCES
        if kind not in best or weight > best[kind].weight:
            best[kind] = Clue(kind, weight, f"the caption says “{hit[0].strip()}”")
    yield from best.values()
