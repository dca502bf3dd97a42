"""Synthetic Label Studio exports, written without the library's own writer."""

import json

from figtrace.benchmark.label_studio.exports import read_export

WIDTH, HEIGHT = 400, 200


def region(name, box, label="TextBlock", text=None, entity=None, rotation=0, **typed):
    """`box` is in pixels, and `typed` gives the lines of further text fields."""
    left, top, right, bottom = box
    place = {
        "x": 100 * left / WIDTH,
        "y": 100 * top / HEIGHT,
        "width": 100 * (right - left) / WIDTH,
        "height": 100 * (bottom - top) / HEIGHT,
        "rotation": rotation,
    }
    values = [("node_type", "rectanglelabels", {"rectanglelabels": [label]})]
    values += [("text", "textarea", {"text": [text]})] * bool(text)
    values += [("entity_type", "choices", {"choices": [entity]})] * bool(entity)
    values += [(field, "textarea", {"text": lines}) for field, lines in typed.items()]
    size = {"original_width": WIDTH, "original_height": HEIGHT}
    return [
        {"id": name, "from_name": field, "to_name": "image", "type": kind, "value": place | value}
        | size
        for field, kind, value in values
    ]


def relation(source, target, *labels, direction="right"):
    ends = {"from_id": source, "to_id": target, "direction": direction}
    return [{"type": "relation", **ends, "labels": list(labels)}]


def questions(category, *lines):
    return [{"id": category, "from_name": category, "type": "textarea", "value": {"text": lines}}]


def annotation(who, *parts, **fields):
    return {"completed_by": who, "result": [each for part in parts for each in part], **fields}


def task(*annotations, **data):
    """As another labelling config would have it."""
    return {"data": {"image": "/pictures/a.png"} | data, "annotations": list(annotations)}


def own_task(*annotations, **data):
    return task(*annotations, **{"figtrace": 1, "figure_id": "plant", "stage": "blind"} | data)


def plant(**changes):
    """A module with a pump and a tank, an arrow between them, and a gauge outside."""
    parts = {
        "module": region("module", (10, 10, 260, 120), "Branch", "Intake"),
        "pump": region("pump", (20, 50, 100, 100), text="Pump", entity="Tool"),
        "tank": region("tank", (160, 50, 240, 100), text="Tank", entity="Tool"),
        "gauge": region("gauge", (300, 50, 380, 100), text="Gauge", entity="Tool"),
        "pipe": region("pipe", (100, 70, 160, 80), "Connector", "fills"),
        "arrow": relation("pump", "pipe") + relation("pipe", "tank"),
        "claim": relation("pump", "tank", "Affect"),
    }
    return list((parts | changes).values())


def submissions(*tasks):
    return read_export(json.loads(json.dumps(tasks)), "export.json").submissions


def markup(*parts):
    return submissions(own_task(annotation(1, *parts)))[0].markup


def save(path, *tasks):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(tasks))
    return path
