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
            save("proofs/base.py", "raise ValueError('<b>no</b>')", "SCALE = 5")
            shows("scale 5")
        finally:
            server.send_signal(signal.SIGINT)
            printed = server.communicate(timeout=60)[0]
    assert "ValueError: <b>no</b>" in printed and "Traceback" not in printed
