"""The FlowchartQA generator: charts with ground truth, and balanced questions about them."""

from figtrace.flowcharts.chart import Chart, chart_diagram, chart_graph
from figtrace.flowcharts.errors import FlowchartError
from figtrace.flowcharts.files import read_charts, read_questions, read_summary
from figtrace.flowcharts.maker import ChartMaker
from figtrace.flowcharts.masks import decode_mask

__all__ = [
    "Chart",
    "ChartMaker",
    "FlowchartError",
    "chart_diagram",
    "chart_graph",
    "decode_mask",
    "read_charts",
    "read_questions",
    "read_summary",
]
