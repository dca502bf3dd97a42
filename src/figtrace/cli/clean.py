"""`figtrace clean`."""

from collections import Counter
from typing import Annotated

import typer

from figtrace.cli.options import HomeOption
from figtrace.cli.turns import existing_home, taking_turn


def clean(
    home: HomeOption = None,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="List what would go, and delete nothing.")
    ] = False,
) -> None:
    """Delete superseded files and stale temporaries from the home.

    Nothing that is current goes, nor anything that a run could not make again.
    """
    opened = existing_home(home)
    from rich.filesize import decimal

    from figtrace.papers.clutter import clear_away, find_clutter

    with taking_turn(opened):
        clutter = find_clutter(opened)
        if clutter and not dry_run:
            clear_away(opened, clutter)
    sizes = Counter[str]()
    for each in clutter:
        sizes[each.kind] += each.bytes
        if dry_run:
            print(each.path.relative_to(opened.path))
    for kind, size in sizes.items():
        print(f"{decimal(size):>10}  {kind}")
    outcome = f"{'Would free' if dry_run else 'Freed'} {decimal(sizes.total())}."
    print(outcome if clutter else "Nothing to clean.")
