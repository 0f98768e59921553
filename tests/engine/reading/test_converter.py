import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from engine.errors import FanbenError
from engine.reading import converter

needs_converter = pytest.mark.skipif(converter.find_converter() is None, reason="no Word, WPS or LibreOffice")


def rtf(words, more=""):
    return ("{\\rtf1\\ansi " + "".join(f"\\u{ord(char)}?" for char in words) + "\\par " + more + "}").encode()


@pytest.fixture
def server():
    """The address of a web server of the test's own, and the paths that it is asked for."""
    asked = []

    class Handler(BaseHTTPRequestHandler):
        def parse_request(self):
            asked.append(self.raw_requestline)
            return False

    with HTTPServer(("127.0.0.1", 0), Handler) as listening:
        threading.Thread(target=listening.serve_forever, daemon=True).start()
        yield f"http://127.0.0.1:{listening.server_port}", asked
        listening.shutdown()


@needs_converter
def test_two_conversions_at_once_and_no_link_is_followed(read, server):
    address, asked = server
    picture = '{\\field{\\*\\fldinst INCLUDEPICTURE "' + address + '/a.png" \\\\d}{\\fldrslt }}'
    linked_text = '{\\field{\\*\\fldinst INCLUDETEXT "' + address + '/b.txt"}{\\fldrslt }}'
    with ThreadPoolExecutor(2) as pool:
        documents = list(
            pool.map(read, [rtf("流量120", picture), rtf("扬程32m", linked_text)], ["-甲 & $乙.wps", "b.rtf"])
        )
    assert [(document.format, document.text) for document in documents] == [("rtf", "流量120"), ("rtf", "扬程32m")]
    assert asked == []


def test_without_a_converter_the_message_says_what_to_do(read, monkeypatch):
    monkeypatch.setattr(converter, "_installed", list)
    with pytest.raises(FanbenError, match="另存为 DOCX"):
        read(rtf("流量"), "a.rtf")


@pytest.mark.skipif(sys.platform == "win32", reason="the stand-in is a shell script")
def test_a_converter_that_hangs_is_ended_with_its_children(read, monkeypatch, tmp_path):
    program, child = tmp_path / "soffice", tmp_path / "child"
    program.write_text(f"#!/bin/sh\nsleep 60 &\necho $! > '{child}'\nwait\n")
    program.chmod(0o755)
    monkeypatch.setattr(converter, "_installed", lambda: [converter.Converter("LibreOffice", str(program))])
    started = []

    def expire_once_started(*_):
        if child.exists() and child.read_text():
            started.append(psutil.Process(int(child.read_text())))
            monkeypatch.setattr(converter, "TIME_LIMIT", 0)

    with pytest.raises(FanbenError, match="仍未完成"):
        read(rtf("流量"), "a.rtf", progress=expire_once_started)
    _, alive = psutil.wait_procs(started, timeout=2)
    assert all(process.status() == psutil.STATUS_ZOMBIE for process in alive)
