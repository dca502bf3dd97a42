"""The labelling config, for all three layers and the questions."""

from importlib.resources import files

from jinja2 import Template

from figtrace.benchmark.label_studio import fields
from figtrace.benchmark.qa_rules import QA_RULES
from figtrace.diagram.outlines import OUTLINES
from figtrace.settings.semantics import SemanticsSettings

SHAPES = (*OUTLINES, "circle", "icon", "photo", "other")
_NODE_TYPES = {
    "Branch": ("#7c4ddb", "A module or panel that holds other nodes"),
    "TextBlock": ("#0d9488", "Text, with or without an outline"),
    "Icon": ("#2563eb", "A symbol or small drawing"),
    "Image": ("#db2777", "A photo, plot or other embedded picture"),
    "Connector": ("#ea6c0a", "An arrow or line, with its label"),
}


def labelling_config(semantics: SemanticsSettings, adjudication: bool = False) -> str:
    text = files(__package__).joinpath("config.xml.jinja").read_text("utf-8")
    return Template(text, autoescape=True, trim_blocks=True, keep_trailing_newline=True).render(
        f=fields,
        node_types=_NODE_TYPES,
        shapes=SHAPES,
        entity_types=semantics.entity_types,
        relation_labels=semantics.relation_labels,
        qa_rules=QA_RULES,
        adjudication=adjudication,
    )
