"""What the marks network says of each pixel: the contract between training and reading."""

from enum import IntEnum

# The network sees pictures scaled so that their text has this font size, in pixels.
WORKING_EM = 16.0
# It halves a picture five times.
SIDE_MULTIPLE = 32


class Layer(IntEnum):
    """The maps at half resolution. The connectors' centre lines come apart, at full resolution."""

    HEAD = 0  # a spot on each arrowhead
    TAIL = 1  # a spot where a connector ends without one
    UNIT = 2  # the inside of a drawn unit
    RIM = 3  # its outline
    FRAME = 4  # a module's outline, unbroken by dashes or titles
    PICTURE = 5  # icons and photographs
    TEXT = 6
    BRACE = 7
    DASHED = 8  # on lines and outlines
    FLOW_X = 9  # on connectors, the way that they point; not probabilities
    FLOW_Y = 10
