"""A three-page book that uses only the theme, a server for it, and a watched browser tab."""

import functools
import http.server
import io
import shutil
import threading
from contextlib import ExitStack
from pathlib import Path

import pytest
from sphinx.application import Sphinx
from sphinx.util.docutils import docutils_namespace, patch_docutils

from proofbook.publish.downloads import node_modules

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


@pytest.fixture(scope="session")
def web_tools():
    return node_modules(tools=True)


class UnderSubPath(http.server.SimpleHTTPRequestHandler):
    def translate_path(self, path):
        inside = path.startswith("/book/")
        return super().translate_path(path.removeprefix("/book") if inside else "/outside")

    def log_message(self, *_):
        pass


@pytest.fixture(scope="session")
def serve():
    """Serves a folder on loopback, under /book/, and gives that address."""
    with ExitStack() as stack:

        @functools.cache
        def start(folder):
            handler = functools.partial(UnderSubPath, directory=folder)
            server = stack.enter_context(http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler))
            threading.Thread(target=server.serve_forever, daemon=True).start()
            stack.callback(server.shutdown)
            return f"http://127.0.0.1:{server.server_port}/book/"

        yield start


@pytest.fixture
def visit(browser):
    """Opens an address in a fresh profile. The page records `requests_made` and `errors`."""
    with ExitStack() as stack:

        def open_page(url, width=1280, before=None, **options):
            context = browser.new_context(viewport={"width": width, "height": 800}, **options)
            page = stack.enter_context(context).new_page()
            page.requests_made, page.errors = [], []
            page.on("request", lambda request: page.requests_made.append(request.url))
            page.on("pageerror", lambda error: page.errors.append(str(error)))
            page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
            if before:
                page.add_init_script(before)
            page.goto(url)
            return page

        yield open_page
