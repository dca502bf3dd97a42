"""Labels and fonts for styled diagrams."""

import string
from functools import cache
from pathlib import Path
from random import Random

from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFont

WORDS = """
acquire adapter agent aggregate align analysis archive assay attention audit balance baseline batch
buffer cache calibrate catalyst cell channel check classify client cluster cohort collect compare
compile control convert cost culture data decoder deploy design detect device digest dose embed
encoder energy engine estimate evaluate event excluded extract feature feedback field filter flow
follow-up fusion gateway gene graph growth heat history image index input inspect join kernel label
layer library load loss map measure memory merge metric mixture model monitor network noise of
output parse patient phase plan policy pool predict pressure probe process protein pump quality
query queue random rank reactor record reduce report request result review risk route sample scan
schedule score screen search select sensor sequence server signal soil solver source split stage
storage stream supply survey table target test the tissue token train transform trial update user
validate valve vector verify water weight with yield
""".split()  # noqa: SIM905
CHINESE_WORDS = """
数据 模型 输入 输出 特征 提取 训练 测试 评估 系统 控制 信号 样本 分析 结果 处理 网络 编码 解码 融合
检测 识别 采集 存储 用户 服务 管理 优化 参数 开始 结束 判断 计算 图像 文本 温度 压力 反应 细胞 层
""".split()  # noqa: SIM905
BUILT_IN_FONTS = ("Helvetica", "Helvetica", "Helvetica-Bold", "Helvetica-Oblique", "Times-Roman")
MORE_BUILT_IN_FONTS = ("Times-Roman", "Times-Bold", "Times-Italic", "Courier", "Courier-Bold")
MATPLOTLIB_FONTS = ("DejaVuSans", "DejaVuSans-Bold", "DejaVuSerif", "STIXGeneral", "DejaVuSansMono")


@cache
def register_font(path: Path) -> str:
    pdfmetrics.registerFont(TTFont(path.stem, str(path)))
    return path.stem


@cache
def latin_fonts() -> tuple[str, ...]:
    import matplotlib

    folder = Path(matplotlib.get_data_path(), "fonts", "ttf")
    loaded = [register_font(folder / f"{name}.ttf") for name in MATPLOTLIB_FONTS]
    return (*BUILT_IN_FONTS, *MORE_BUILT_IN_FONTS, *loaded)


def phrase(rng: Random, words: int, chinese: bool) -> str:
    if chinese:
        return "".join(rng.choices(CHINESE_WORDS, k=words))
    text = " ".join(rng.choices(WORDS, k=words))
    text = rng.choices([text, text.capitalize(), text.title(), text.upper()], [3, 4, 3, 0.6])[0]
    return text + rng.choices(["", "?", f" (n = {rng.randint(2, 999)})", " 2"], [30, 1, 1, 1])[0]


def symbol(rng: Random) -> str:
    letter = rng.choice(string.ascii_letters)
    acronym = "".join(rng.choices(string.ascii_uppercase, k=rng.randint(2, 4)))
    index = rng.choice([*"12345ijknt", "t+1", "1,2"])
    return rng.choice(
        [letter, acronym, str(rng.randint(0, 20)), f"{letter}_{index}", letter + index]
    )
