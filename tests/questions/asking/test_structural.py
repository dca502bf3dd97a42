"""Everyday wordings of questions about structure."""

import pytest

ENGLISH = {
    "Start": (1, 0),
    "Mix dough": (1, 1),
    "Risen?": (1, 2),
    "Wait": (0, 2),
    "Bake": (1, 3),
    "Cool on a rack": (2, 4),
    "End": (1, 5),
}
CHINESE = ["开始", "和面", "是否发起？", "等待", "烘烤", "放凉", "结束"]


def bread(draw, names, yes, no, module):
    start, mix, risen, wait, bake, cool, end = names
    links = [(start, mix), (mix, risen), (risen, wait, no), (wait, risen), (risen, bake, yes)]
    units = dict(zip(names, ENGLISH.values(), strict=True))
    return draw(units, [*links, (bake, cool), (cool, end)], [(module, (1, 2), (3, 4))])


@pytest.fixture(scope="module")
def english(draw):
    return bread(draw, list(ENGLISH), "Yes", "No", "Oven room")


@pytest.fixture(scope="module")
def chinese(draw):
    return bread(draw, CHINESE, "是", "否", "烤房")


def cases(text):
    rows = (line.split(" = ") for line in text.strip().splitlines())
    return [(question, None if wanted == "null" else wanted) for question, wanted in rows]


@pytest.mark.parametrize(
    ("question", "wanted"),
    cases("""
How many arrows are there? = 7
how many boxes does this flowchart have = 7
What is the total number of nodes? = 7
Count the edges. = 7
How many steps are there in the process? = 7
How many nodes does the diagram contain? = 7
How many decision points are there? = 1
How many diamonds are in the picture? = 1
How many edges are labelled "Yes"? = 1
How many modules are there? = 1
How many boxes are inside Oven room? = 2
What comes after Mix dough? = Risen?
What comes after "mix dough"? = Risen?
What comes after mix dougb? = Risen?
What happens right after baking? = Cool on a rack
Which step follows Bake? = Cool on a rack
What is the next step after the Bake step? = Cool on a rack
After Bake, what comes next? = Cool on a rack
What does Bake point to? = Cool on a rack
Where does the arrow from Bake go? = Cool on a rack
Where does Bake lead? = Cool on a rack
Bake is followed by what? = Cool on a rack
What is Bake's successor? = Cool on a rack
List the successors of 'Risen?' = Wait, Bake
What comes after cool? = End
What comes before End? = Cool on a rack
Which node immediately precedes Bake? = Risen?
What is the previous step of Bake? = Risen?
What leads to Bake? = Risen?
Which boxes feed into Risen? = Mix dough, Wait
Which node has an arrow pointing to End? = Cool on a rack
Which node's successor is Bake? = Risen?
What does Bake follow? = Risen?
What is connected to Bake? = Risen?, Cool on a rack
What lies between Bake and End? = Cool on a rack
What is the first step? = Start
Where does the process start? = Start
Where does the flow end? = End
What is the last step of the flowchart? = End
Which node has no incoming edges? = Start
Which nodes have no outgoing arrows? = End
What is the first step in Oven room? = Bake
What does Oven room contain? = Bake, Cool on a rack
Which module contains Bake? = Oven room
Is Bake inside Oven room? = yes
Is Wait part of Oven room? = no
What is the in-degree of Risen? = 2
What is the outdegree of "Bake"? = 1
What is the degree of Risen? = 4
How many arrows point to Risen? = 2
How many edges leave the node Risen? = 2
How many arrows come out of Risen? = 2
How many arrows go into Bake? = 1
How many incoming edges does End have? = 1
How many outgoing connections does End have? = 0
How many edges are connected to Bake? = 2
How many predecessors does Risen? have? = 2
How many nodes can be reached from Bake? = 2
How many nodes does Risen point to? = 2
What is the maximum in-degree? = 2
An outdegree is how many edges leave a node. What is the largest outdegree in the chart? = 2
What is the highest degree of any node? = 4
Which node has the most connections? = Risen?
Which box has the highest degree? = Risen?
Which node has the most outgoing arrows? = Risen?
How many edges exist in the shortest path between ""Start"" and ""Bake""? = 3
How many steps does it take to get from Start to End? = 5
How many hops from Start to Bake? = 3
What is the length of the shortest path from Mix dough to End? = 4
What is the distance between Start and Wait? = 3
How far is End from Bake? = 2
What is the minimum number of steps needed to reach End from Bake? = 2
How many nodes are on the shortest path from Bake to End? = 3
What is the shortest path from Bake to End? = Bake → Cool on a rack → End
Is there a path from Start to End? = yes
Is there a path from End to Start? = no
Can you get from Wait to End? = yes
Is End reachable from Wait? = yes
Can Start be reached from Bake? = no
Does Start eventually lead to End? = yes
Does Start come before Bake? = yes
Does Start come directly before Bake? = no
Does Bake come after Mix dough? Answer yes or no. = yes
Is Bake followed by Start? = no
Is there an arrow from Bake to Cool on a rack? = yes
Is there an edge from Cool on a rack to Bake? = no
Is there an edge between Cool on a rack and Bake? = yes
Does Start point to Mix dough? = yes
Are Start and Bake directly connected? = no
Are Start and Bake connected? = yes
Is the node ""Bake"" direct successor of the node ""Risen?""? = yes
Is Bake an immediate predecessor of End? = no
Can we go from Start to End via Wait? = yes
Is there a route from Bake to End that passes through Wait? = no
Is it quicker to go from Start to End through Bake than through Wait? = yes
What happens if Risen? is No? = Wait
If "Risen?" is true, what comes next? = Bake
Where does the Yes branch of Risen? lead? = Bake
Which step follows Risen? when the answer is no? = Wait
Can End be reached if Risen? is Yes? = yes
If Risen? is No, do we directly reach Bake? = no
What is the label on the arrow from Risen? to Bake? = Yes
What is written on the edge between Bake and Risen? = Yes
Does the edge "No" connect Risen? and Wait? = yes
Are there any loops? = yes
Does the graph contain a cycle? = yes
Is there a cycle in the graph? = yes
Is the graph acyclic? = no
Is Bake on a cycle? = no
Are there any self-loops? = no
Does any node point to itself? = no
Is there a self-loop in the graph? = no
Are there any bidirectional edges? = yes
Is the graph directed? = yes
Is the graph connected? = yes
Is the graph strongly connected? = no
How many connected components are there? = 1
How many strongly connected components does the graph have? = 6
What's the graph's diameter? = 5
Are all the boxes the same shape? = no
What shape is Risen? = diamond
Is Risen? a decision? = yes
Which node is at the top? = Start
Which box is furthest to the left? = Wait
What is at the very bottom of the diagram? = End
Is Start above Bake? = yes
Is Wait on the left of Bake? = yes
Is End higher than Bake? = no
What is directly below Start? = Mix dough
What is to the left of Risen? = Wait
Is there a node called Bake? = yes
Does the diagram contain "Knead"? = no
Is there a box labelled Knead? = no
Is "Bake" in the graph? = yes
What comes after Knead? = null
What comes after "Knead the dough"? = null
What comes after End? = null
Is Knead above Bake? = null
Is there a path from Knead to End? = null
How many steps from Knead to End? = null
How many steps are in the shortest path between End and Start? = null
What happens if Risen? is "Maybe"? = null
How many boxes are red? = null
Is the graph pretty? = null
Is Bake slower than Wait? = null
What is the capital of France? = null
Who drew this diagram? = null
What temperature is needed for Bake? = null
How long does Bake take? = null
Who invented Bake? = null
What colour is Bake? = null
Why does Bake follow Mix dough? = null
What is the meaning of life? = null
Bake = null
"""),
)
def test_english(ask, english, question, wanted):
    assert ask(english, question) == wanted


@pytest.mark.parametrize(
    ("question", "wanted"),
    cases("""
图中有多少个节点？ = 7
一共有几条边？ = 7
箭头的数量是多少？ = 7
有几个判断节点？ = 1
烘烤之后是什么？ = 放凉
“烘烤”的下一步是什么？ = 放凉
烘烤后面是哪个步骤？ = 放凉
烘烤指向哪个节点？ = 放凉
哪一步的输入是烘烤？ = 放凉
哪个节点指向烘烤？ = 是否发起？
和面的前一步是什么？ = 开始
放凉之前是哪一步？ = 烘烤
哪个步骤在和面之前？ = 开始
流程的第一步是什么？ = 开始
最后一步是什么？ = 结束
烘烤和结束之间是什么？ = 放凉
烤房包含哪些步骤？ = 烘烤, 放凉
烤房里有几个节点？ = 2
烘烤属于哪个模块？ = 烤房
“是否发起？”的入度是多少？ = 2
烘烤有几条出边？ = 1
有多少条边指向烘烤？ = 1
节点的最大度数是多少？ = 4
度数最大的节点是哪个？ = 是否发起？
哪个节点的度最大？ = 是否发起？
从开始到结束的最短路径有几步？ = 5
和面与烘烤之间的最短路径长度是多少？ = 2
从和面到烘烤需要几步？ = 2
从等待能到达结束吗？ = yes
是否存在从结束到和面的路径？ = no
是否存在一条从和面出发经过等待到达放凉的路径？ = yes
和面是烘烤的直接前驱吗？ = no
放凉是否是烘烤的直接后继？ = yes
烘烤与放凉直接相连吗？ = yes
和面与放凉是否连通？ = yes
和面在烘烤之前吗？ = yes
如果“是否发起？”等于“否”，会到达哪个状态？ = 等待
如果“是否发起？”为“是”，能到达结束吗？ = yes
如果“是否发起？”等于“否”，是否直接到达烘烤？ = no
“是”是否连接“是否发起？”和“烘烤”？ = yes
从烘烤出发可以到达多少个邻居？ = 1
从和面到结束，经过烘烤是否比经过等待更短？ = yes
删除边“否”后，能否从任意节点到达任意其他节点？ = no
这是有向图吗？ = yes
这是一个无向图吗？ = no
图中有环吗？ = yes
有没有节点直接连接到自身？ = no
是否存在两条方向相反的边？ = yes
图中有多少个强连通分量？ = 6
图的直径是多少？ = 5
图的半径是多少？ = 3
烘烤的离心率是多少？ = 3
所有节点的形状都相同吗？ = no
所有节点的样式是否一样？ = yes
和面在烘烤的上方吗？ = yes
在图中，等待是否位于烘烤的右边？ = no
最上面的节点是什么？ = 开始
图中最左边的节点是哪个？ = 等待
“烘烤”在图中吗？ = yes
图中是否有“切片”？ = no
切片之后是什么？ = null
今天天气怎么样？ = null
烘烤需要多长时间？ = null
"""),
)
def test_chinese(ask, chinese, question, wanted):
    assert ask(chinese, question) == wanted


def test_labels_may_hold_the_words_of_questions(ask, draw):
    names = ["path", "salt and pepper", "salt", "node above", 'Say "no" to it', "A"]
    chain = draw({name: (0, row) for row, name in enumerate(names)}, zip(names, names[1:]))  # noqa: B905, RUF007
    assert (
        ask(chain, "How many steps are in the shortest path between salt and pepper and A?") == "4"
    )
    assert ask(chain, "Is node above above salt on the image?") == "no"
    assert ask(chain, "Is there a path from path to A?") == "yes"
    assert ask(chain, 'What comes after Say "no" to it?') == "A"
    assert ask(chain, 'What comes before "Say "no" to it"?') == "node above"
    assert ask(chain, "Is A a successor of salt?") == "no"
    assert ask(chain, "Is there a cycle?") == "no"


def test_a_label_that_differs_in_its_number_is_no_misreading(ask, draw):
    steps = draw({"Filter pass 1": (0, 0), "Dry": (0, 1)}, [("Filter pass 1", "Dry")])
    assert ask(steps, "What comes after Fi1ter pass l?") == "Dry"
    assert ask(steps, "What comes after Filter pass 2?") is None


def test_twins_must_agree_unless_one_bears_the_claim_out(ask, draw):
    units = {"Wash": (0, 0), "Dry~1": (0, 1), "Rinse": (1, 0), "Dry~2": (1, 1), "Fold": (1, 2)}
    twins = draw(units, [("Wash", "Dry~1"), ("Rinse", "Dry~2"), ("Dry~2", "Fold")])
    assert ask(twins, "Is Rinse a direct predecessor of Dry?") == "yes"
    assert ask(twins, "What is the in-degree of Dry?") == "1"
    assert ask(twins, "What is the out-degree of Dry?") is None
