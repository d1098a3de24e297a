"""`proofbook serve`, watched from a real browser."""

import signal
import socket

import psutil
from playwright.sync_api import expect

from benchmarks.books import PROOFBOOK


def test_the_page_follows_each_save_and_survives_a_broken_proof(warm, browser):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert "Choose one with --port" in warm.proofbook("serve", f"--port={port}", succeeds=False)
    with warm.start([*PROOFBOOK, "serve", f"--port={port}"]) as server, browser.new_page() as page:

        def save(name, old, new):
            page.wait_for_function("window.LiveReload?.connector.protocol > 0")
            warm.write(name, (warm.root / name).read_text("utf-8").replace(old, new))

        def shows(text):
            expect(page.locator("body")).to_contain_text(text, timeout=120_000)

        try:
            assert any(line.startswith("Built") for line in server.stdout)
            sockets = psutil.Process(server.pid).net_connections()
            assert {s.laddr for s in sockets if s.status == "LISTEN"} == {("127.0.0.1", port)}
            page.goto(f"http://127.0.0.1:{port}/chapters/first.html")
            shows("A paragraph")
            save("proofs/base.py", "SCALE = 2", "raise ValueError('<b>no</b>')")
            shows("proofs/base.py:3: ValueError: <b>no</b>")
            assert any("ValueError: <b>no</b>" in line for line in server.stdout)
            save("proofs/base.py", "raise ValueError('<b>no</b>')", "SCALE = 5")
            shows("scale 5")

            # A second chapter now rests on the same proof, and is built behind the open one.
            uses = "from proofs.base import SCALE as s\nassert s < 9\nprint('also', s)\nimport math"
            save("chapters/second.md", "import math", uses)
            next(line for line in server.stdout if line.startswith("Ran chapters/second"))
            next(line for line in server.stdout if line.startswith("Built"))
            page.goto(f"http://127.0.0.1:{port}/chapters/first.html")
            save("proofs/base.py", "SCALE = 5", "SCALE = 6")
            order = (
                line.split()[:2] for line in server.stdout if line.startswith(("Ran", "Built"))
            )
            built = ["Built", "_build/html/index.html"]
            assert [next(order) for _ in range(4)] == [
                *(["Ran", "chapters/first"], built, ["Ran", "chapters/second"], built)
            ]
            shows("scale 6")
            assert "also 6" in warm.page("second")
            save("proofs/base.py", "SCALE = 6", "SCALE = 9")
            shows("second.md")
        finally:
            server.send_signal(signal.SIGINT)
            printed = server.communicate(timeout=60)[0]
    assert "AssertionError" in printed and "Traceback" not in printed
