"""What a run starts from: the inbox imported, or else the samples' simulated annotators."""

import os

from figtrace.benchmark.annotation.archive import Archive
from figtrace.benchmark.annotation.intake import importable, take_in
from figtrace.benchmark.annotation.ledger import Finding, Ledger, read_ledger
from figtrace.benchmark.annotation.markup import Fault
from figtrace.benchmark.annotation.simulation import simulate
from figtrace.papers.inputs import as_text
from figtrace.store.home import Home
from figtrace.store.keys import file_sha256


def current_ledger(home: Home) -> tuple[Ledger, list[str]]:
    """With lines for the user. Files stay in the inbox, and each content is imported once."""
    real = Archive.real(home)
    kept = {original.receipt.sha256 for original in real.originals()}
    waiting = importable([real.inbox]) if real.inbox.is_dir() else []
    fresh = [
        file for file in waiting if not os.access(file, os.R_OK) or file_sha256(file) not in kept
    ]
    taken = take_in(home, real, fresh)
    archive = simulate(home) if Archive.in_use(home).simulated else real
    ledger = read_ledger(archive, home.settings.semantics)
    new = {each.sha256 for each in taken if each.is_new}
    lines = [str(each) for each in (*ledger.findings, *ledger.replaced) if each.original in new]
    for each in taken:
        if each.refusal:
            fault = Fault("format", each.refusal)
            ledger.findings.append(Finding("", as_text(each.file.name), None, None, fault))
            lines.append(f"refused: {as_text(each.file)}: {each.refusal}")
    if archive.simulated:
        lines.append("The home holds only the samples, so its annotations are simulated.")
    return ledger, lines
