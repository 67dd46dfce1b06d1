"""Reads a JSON list of skill folders from the file given, and prints skills-ref's errors for each."""

import json
import sys
from pathlib import Path

from skills_ref import validate


def errors_of(folder):
    try:
        return validate(Path(folder))
    except Exception as error:  # Its command line fails on such a skill too.
        return [f"skills-ref crashed: {error!r}"]


print(json.dumps([errors_of(folder) for folder in json.loads(Path(sys.argv[1]).read_text())]))
