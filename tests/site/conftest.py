"""A three-page book that uses only the theme."""

import io
import shutil
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

HERE = Path(__file__).parent


class Sampler:
    def __init__(self, folder):
        self.source = shutil.copytree(HERE / "sampler", folder / "café notes")
        self.site = self.source / "_build" / "html"

    def edit(self, name, old, new):
        path = self.source / name
        text = path.read_text(encoding="utf-8")
        assert old in text
        path.write_text(text.replace(old, new), encoding="utf-8")

    def build(self, prepare=lambda app: None):
        warnings = io.StringIO()
        settings = {
            "project": "Sampler",
            "extensions": ["myst_parser", "proofbook.publish.site"],
            "myst_enable_extensions": ["dollarmath"],
            "exclude_patterns": ["_build"],
        }
        doctrees = self.source / "_build" / ".doctrees"
        with patch_docutils(), docutils_namespace():
            app = Sphinx(self.source, None, self.site, doctrees, "html", settings, None, warnings)
            prepare(app)
            app.build()
        assert not warnings.getvalue()
        return self

    def html(self, name):
        return (self.site / name).read_text(encoding="utf-8")


@pytest.fixture
def sampler(tmp_path):
    return Sampler(tmp_path)


@pytest.fixture(scope="session")
def sampler_site(tmp_path_factory):
    return Sampler(tmp_path_factory.mktemp("sampler")).build().site
