"""Other ways of asking the 36 templates, as patterns of `grammar`."""

from figtrace.questions import geometric, semantic, topological
from figtrace.questions.template import Rule

_ONWARD = "(if|equal|reach|reached|after|next|before|points|edge|label|path|to|from|via|outgoing)"
FROM_TO = "(from|between)? @ (to|reach|points|before)? @ between?"
_IF = "if? from? @2 (equal|edge|via|label)* #3 (edge|if)?"
_STEPS = "(shortest|least|distance|edge|path|via)"
_APART = f"{_STEPS}* step {_STEPS}*"
_VIA = "path? via"

REWORDINGS: dict[Rule, list[str]] = {
    geometric.is_above: ["is @ above than? @", "is @ than @ above"],
    geometric.is_below: ["is @ below than? @", "is @ than @ below"],
    geometric.is_left_of: ["is @ left than? @"],
    geometric.is_right_of: ["is @ right than? @"],
    geometric.topmost: ["what label? (topmost|highest) label?"],
    geometric.bottommost: ["what label? (bottommost|lowest) label?"],
    geometric.leftmost: ["what label? leftmost label?"],
    geometric.rightmost: ["what label? rightmost label?"],
    topological.has_inverted_edges: ["is (pair|edge|points|connected)* inverted (pair|edge)*"],
    topological.count_edges: ["count (holds|directed)? edge (holds|connected)?"],
    topological.count_nodes: ["count holds? (node|step)+ holds?"],
    topological.shortest_path: [
        f"count {_APART} {FROM_TO} {_STEPS}*",
        f"count {_STEPS}* {FROM_TO} {_APART}",
        f"count {_STEPS}* reach @2 from @1 {_STEPS}*",
        f"count {_STEPS}* step {_STEPS}* @2 distance? from @1",
        f"(count|what|is) {_STEPS}* distance {_STEPS}* @2 from @1",
        f"(count|what|is) {_STEPS}* distance {_STEPS}* {FROM_TO}",
        f"(count|what) {FROM_TO} {_STEPS}* distance",
        f"count {_STEPS}* (shortest|least|path) {_STEPS}* {FROM_TO}",
        f"count {FROM_TO} {_STEPS}* (shortest|least|path|via) {_STEPS}*",
        f"count edge {_STEPS}* from @ reach @",
    ],
    topological.count_strong_components: ["count holds? strong holds?"],
    topological.is_predecessor: [
        "is @ edge? points @",
        "is @ outgoing? edge (to|points) @",
        "is edge (before|points)? from @ (to|points) @",
        "is from? @ (to|points) @ edge",
        "is from @ points @",
        "is points @2 from @1",
    ],
    topological.is_successor: ["is @ next @"],
    topological.has_self_loop: [
        "is holds? (edge|from|connected|adjacent|points|before|cycle|to)* itself (edge|cycle)?",
        "is itself (connected|adjacent|points)",
    ],
    topological.has_path_using: [
        f"is path? {FROM_TO} path? via @ path?",
        "is path? from @1 via @3 (to|reach) @2 path?",
        "is path? via @3 from @1 (to|reach) @2 path?",
        "is @1 reach @2 via @3",
        "is reach @2 from @1 via @3",
        "is @2 reached @1 via @3",
    ],
    topological.is_directed: ["is edge? directed edge?"],
    topological.is_undirected: ["is edge? undirected edge?"],
    topological.diameter: ["(what|count) diameter"],
    topological.radius: ["(what|count) radius"],
    topological.eccentricity: ["(what|count) eccentricity @", "(what|count) @ eccentricity"],
    topological.state_reached: [
        f"what {_ONWARD}* @1 {_ONWARD}* #2 {_ONWARD}*",
        f"what {_ONWARD}* #2 {_ONWARD}+ @1 {_ONWARD}*",
    ],
    semantic.reaches_if: [
        f"is (reach|to) @1 {_IF}",
        f"is @1 (reach|reached) {_IF}",
        f"is {_IF} (reach|to) @1",
    ],
    semantic.directly_reaches_if: [
        f"is points @1 {_IF}",
        f"is @1 (points|next) {_IF}",
        f"is {_IF} (points|next) @1",
    ],
    semantic.holds_without_edge: [
        "is (from|anywhere|reach|reached|to|still|connected|strongly|if|after)* "
        "(remove|not)? edge? # edge? remove? (from|anywhere|reach|reached|to|still|if)* "
        "(anywhere|connected|strongly)",
        "is (from|anywhere|reach|reached|to|still)* (anywhere|connected|strongly) "
        "(if|after)? (remove|not)? edge? # edge? remove?",
        "is remove edge? after # (from|anywhere|reach|to|still)* (anywhere|connected|strongly)",
    ],
    semantic.have_same_shape: ["is anywhere? (same shape|shape same)"],
    semantic.have_same_style: ["is anywhere? (same style|style same)"],
    semantic.edge_connects: [
        "is (edge|label)* # edge? (connected|adjacent|between|from) @ to? @",
        "is @2 @3 (connected|adjacent) via? edge? #1 edge?",
        "is @2 (connected|adjacent) @3 via? edge? #1 edge?",
    ],
    semantic.count_neighbours: [
        "count neighbour (reached|next|from)? @ reach?",
        "count from @ reach neighbour",
        "count from neighbour @",
    ],
    semantic.is_connected: [
        "is @ (connected|reach) @",
        "is @ @ between? (connected|path)",
        "is path (before|connected)? (from|between)? @ to? @",
        "is from? @ (to|reach) @ path?",
        "is reach @2 from @1",
        "is @2 reached @1",
    ],
    semantic.is_directly_connected: [
        "is @ adjacent @",
        "is @ @ between? (adjacent|edge) (connected|adjacent)?",
        "is @ @ connected edge",
        "is @ connected @ edge",
        "is edge (between|connected|adjacent) @ to? @",
    ],
    semantic.is_shorter_through: [
        f"is shorter path? {FROM_TO} if? {_VIA} @ than if? ({_VIA})? @",
        f"is path? {FROM_TO} path? shorter if? {_VIA} @ than if? ({_VIA})? @",
        f"is path? {FROM_TO} {_VIA} @ path? shorter than ({_VIA})? @",
        f"is {FROM_TO} {_VIA} @ path? than ({_VIA})? @ path? shorter",
        f"is path? from @1 to @2 path? longer if? {_VIA} @4 than if? ({_VIA})? @3",
        f"is longer from @1 to @2 if? {_VIA} @4 than if? ({_VIA})? @3",
    ],
}
