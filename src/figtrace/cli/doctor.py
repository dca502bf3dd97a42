"""`figtrace doctor`."""

import json
from typing import Annotated

import typer

from figtrace.cli.console import counted
from figtrace.cli.options import HomeOption

FORMAT = 1


def doctor(
    home: HomeOption = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one JSON object.")] = False,
) -> None:
    """Check the install, the home, the models and the servers, and say what to do.

    It changes nothing, and contacts only the servers that the home's settings name. The exit
    status is 1 where it finds a problem.
    """
    from figtrace.doctor import examine

    findings, heading = [], None
    for area, finding in examine(home):
        findings.append({"area": area} | finding._asdict())
        if not as_json:
            if area != heading:
                print((heading := area).capitalize())
            _show(f"  {finding.status:<9}{finding.subject:<18} {finding.detail}")
            if finding.remedy:
                _show(f"{'':<30}To do: {finding.remedy}")
    problems = sum(finding["status"] == "problem" for finding in findings)
    if as_json:
        print(json.dumps({"format": FORMAT, "problems": problems, "findings": findings}, indent=1))
    else:
        print(f"\n{counted(problems, 'problem') if problems else 'No problems'}.")
    raise typer.Exit(1 if problems else 0)


def _show(line: str) -> None:
    """A server's or a file's name must not steer the terminal."""
    print("".join(c if c.isprintable() else ascii(c)[1:-1] for c in line), flush=True)
