"""The samples' diagrams."""

from fonts import CHINESE
from reportlab.graphics.shapes import Drawing
from sketch import AMBER, BLUE, GREEN, PURPLE, ROSE, SLATE, Sketch


def river_survey() -> Drawing:
    s = Sketch(484, 236)
    s.module((1, 1, 123, 235), "Fieldwork", BLUE)
    s.module((159, 1, 301, 235), "Laboratory", GREEN)
    s.module((169, 78, 291, 182), "Library preparation", GREEN, dashed=True)
    s.module((345, 1, 483, 235), "Data analysis", PURPLE)
    water = s.unit("River water", (62, 44), BLUE, "pill")
    pump = s.unit("Peristaltic pump", (62, 126), BLUE)
    filters = s.unit("Filter samples", (62, 210), BLUE, "pill")
    extraction = s.unit("DNA extraction", (230, 44), GREEN)
    pcr = s.unit("PCR amplification", (230, 114), GREEN)
    barcoding = s.unit("Index ligation", (230, 160), GREEN)
    sequencer = s.unit("Sequencer", (230, 210), GREEN)
    reference = s.unit("Reference database", (414, 42), AMBER, "cylinder", (100, 36))
    assignment = s.unit("Taxonomic\nassignment", (414, 100), PURPLE, size=(100, 30))
    table = s.unit("Species table", (414, 156), PURPLE, "pill", (100, 26))
    richness = s.unit("Species richness", (414, 210), ROSE, size=(100, 26))
    s.arrow(water.bottom, pump.top, label="2 litres")
    s.arrow(pump.bottom, filters.top, label="yields")
    s.arrow(filters.right, (141, 210), (141, 44), extraction.left)
    s.arrow((262, extraction.bottom[1]), (262, pcr.top[1]))
    s.arrow(pcr.bottom, barcoding.top)
    s.arrow(barcoding.bottom, sequencer.top)
    s.arrow(sequencer.right, (312, 210), (312, 100), assignment.left, label="reads")
    s.arrow(reference.bottom, assignment.top, dashed=True)
    s.arrow(assignment.bottom, table.top)
    s.arrow(table.bottom, richness.top, label="counted")
    return s.drawing


def manual_search() -> Drawing:
    s = Sketch(440, 232)
    s.module((1, 1, 439, 78), "(a) Indexing", BLUE)
    s.module((1, 90, 439, 231), "(b) Answering", PURPLE)
    s.module((112, 112, 326, 166), "Ranking", PURPLE, dashed=True)
    size = (76, 26)
    manuals = s.unit("Repair manuals", (50, 46), SLATE, "pill", size)
    splitter = s.unit("Text splitter", (160, 46), BLUE, size=size)
    encoder = s.unit("Text encoder", (278, 46), BLUE, size=size)
    index = s.unit("Vector index", (390, 44), AMBER, "cylinder", (76, 36))
    question = s.unit("User question", (50, 144), SLATE, "pill", size)
    retrieval = s.unit("Dense retrieval", (160, 144), PURPLE, size=size)
    reranking = s.unit("Reranking", (278, 144), PURPLE, size=size)
    passages = s.unit("Best passages", (390, 144), SLATE, "pill", size)
    model = s.unit("Language model", (390, 204), PURPLE, size=size)
    answer = s.unit("Cited answer", (220, 204), GREEN, "pill", size)
    s.arrow(manuals.right, splitter.left)
    s.arrow(splitter.right, encoder.left, label="chunks")
    s.arrow(encoder.right, (index.left[0], 46))
    s.arrow(question.right, retrieval.left)
    s.arrow(retrieval.right, reranking.left, label="top 50")
    s.arrow(reranking.right, passages.left)
    s.arrow(passages.bottom, model.top)
    s.arrow(model.left, answer.right, label="generates")
    return s.drawing


def answer_triage() -> Drawing:
    s = Sketch(380, 150)
    draft = s.unit("Draft answer", (46, 34), SLATE, "pill", (80, 26))
    check = s.unit("Check each\ncitation", (156, 34), BLUE, size=(80, 32))
    supported = s.unit("All claims\nsupported?", (304, 34), AMBER, "diamond", (112, 58))
    rewrite = s.unit("Rewrite the query", (156, 124), ROSE, size=(88, 26))
    show = s.unit("Show the answer", (328, 124), GREEN, size=(88, 26))
    s.arrow(draft.right, check.left)
    s.arrow(check.right, supported.left)
    s.arrow(supported.right, (372, 34), (372, 84), (328, 84), show.top)
    s.label((350, 77), "yes")
    s.arrow(supported.bottom, (304, 84), (156, 84), rewrite.top, label="no")
    s.arrow(rewrite.left, (46, 124), draft.bottom, label="retry")
    return s.drawing


def lake_feedback() -> Drawing:
    s = Sketch(420, 160)
    runoff = s.unit("Fertiliser runoff", (54, 30), AMBER)
    phosphorus = s.unit("Phosphorus level", (210, 30), BLUE)
    bloom = s.unit("Algal bloom", (366, 30), GREEN)
    oxygen = s.unit("Dissolved oxygen", (366, 130), BLUE)
    mortality = s.unit("Fish mortality", (210, 130), ROSE)
    buffer = s.unit("Buffer strips", (54, 130), SLATE)
    s.arrow(runoff.right, phosphorus.left, label="raises")
    s.arrow(phosphorus.right, bloom.left, label="promotes")
    s.arrow(bloom.bottom, oxygen.top, label="depletes")
    s.arrow(oxygen.left, mortality.right, label="limits")
    s.arrow(mortality.top, phosphorus.bottom, label="increases", dashed=True)
    s.arrow(buffer.top, runoff.bottom, label="reduce")
    return s.drawing


def bridge_inspection() -> Drawing:
    s = Sketch(484, 186, font=CHINESE, bold=CHINESE)
    s.module((1, 1, 121, 185), "数据采集", BLUE)
    s.module((161, 1, 323, 185), "裂缝识别", GREEN)
    s.module((175, 74, 309, 176), "分割网络", GREEN, dashed=True)
    s.module((363, 1, 483, 185), "状态评估", PURPLE)
    drone = s.unit("无人机", (61, 44), BLUE)
    images = s.unit("桥面图像", (61, 154), BLUE, "pill")
    denoising = s.unit("图像去噪", (242, 44), GREEN)
    encoder = s.unit("特征编码器", (242, 108), GREEN)
    decoder = s.unit("掩码解码器", (242, 154), GREEN)
    measuring = s.unit("几何测量", (423, 44), PURPLE)
    width = s.unit("裂缝宽度", (423, 99), ROSE)
    report = s.unit("检测报告", (423, 154), PURPLE, "pill")
    s.arrow(drone.bottom, images.top, label="拍摄")
    s.arrow(images.right, (141, 154), (141, 44), denoising.left)
    s.arrow(denoising.bottom, encoder.top)
    s.arrow(encoder.bottom, decoder.top)
    s.arrow(decoder.right, (334, 154), (334, 44), measuring.left, label="掩码")
    s.arrow(measuring.bottom, width.top)
    s.arrow(width.bottom, report.top, label="写入")
    return s.drawing


def crack_grading() -> Drawing:
    s = Sketch(228, 190, font=CHINESE, bold=CHINESE)
    read = s.unit("读取裂缝宽度", (62, 18), BLUE)
    wide = s.unit("是否超过限值", (62, 88), AMBER, "diamond", (112, 52))
    watch = s.unit("定期复查", (188, 88), GREEN, size=(64, 26))
    repair = s.unit("安排维修", (62, 168), ROSE)
    archive = s.unit("更新档案", (188, 168), SLATE, size=(64, 26))
    s.arrow(read.bottom, wide.top)
    s.arrow(wide.right, watch.left, label="否")
    s.arrow(wide.bottom, repair.top, label="是")
    s.arrow(repair.right, archive.left)
    s.arrow(watch.bottom, archive.top)
    return s.drawing
