"""Answering a worded question about a diagram, with the trace behind the answer."""

from figtrace.questions.asking.answering import answer
from figtrace.questions.asking.figures import answer_in
from figtrace.questions.asking.finding import trace_faults
from figtrace.questions.asking.records import Answer, Trace

__all__ = ["Answer", "Trace", "answer", "answer_in", "trace_faults"]
