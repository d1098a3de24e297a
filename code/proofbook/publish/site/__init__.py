"""The website: its theme, typeset formulas, previews and search."""

from pathlib import Path

from sphinx.application import Sphinx
from sphinx.config import Config
from sphinx.util.typing import ExtensionMetadata

from . import assets, formulas, navigation, offers, previews, repairs, search, staleness
from .assets import add_assets
from .offers import offer_downloads

__all__ = ["add_assets", "offer_downloads", "setup"]


def _configure(_: Sphinx, config: Config) -> None:
    config.html_theme = "proofbook"
    config.html_theme_options = {}
    config.html_math_renderer = formulas.RENDERER
    config.html_copy_source = False
    config.html_use_index = False
    config.html_permalinks_icon = "§"
    config.html_secnumber_suffix = " "


def setup(app: Sphinx) -> ExtensionMetadata:
    """Register the theme and what it needs."""
    app.add_html_theme("proofbook", str(Path(__file__).parent / "theme"))
    app.connect("config-inited", _configure)
    for part in (assets, formulas, navigation, offers, previews, repairs, search, staleness):
        part.setup(app)
    return {"parallel_read_safe": True, "parallel_write_safe": False}
