"""The directives and roles that print checked objects. `docs/markup.md` gives their HTML."""

from sphinx.application import Sphinx


def setup(app: Sphinx) -> None:
    """Register the directives, the roles and the checks."""
    app.add_config_value("proofbook_only", [], "env")
