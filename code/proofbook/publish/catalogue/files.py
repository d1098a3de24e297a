"""Reading a source file, with an error that names it."""

from pathlib import Path
from typing import Any

import yaml

from ..errors import BuildError


def read_text(path: Path) -> str:
    """A file's text, as the build reads it."""
    try:
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        raise BuildError(f"{path} is not UTF-8 text: {error}") from None


def read_settings(path: Path) -> dict[str, Any]:
    """A YAML file that holds a mapping."""
    try:
        settings = yaml.safe_load(read_text(path))
    except yaml.YAMLError as error:
        raise BuildError(f"{path} is not valid YAML: {error}") from None
    if not isinstance(settings, dict):
        raise BuildError(f"{path} should hold settings of the form `name: value`.")
    return settings
