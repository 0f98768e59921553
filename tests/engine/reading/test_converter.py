import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler, HTTPServer

import psutil
import pytest

from engine.errors import FanbenError
from engine.reading import converter
from engine.reading.libreoffice_profile import new_profile

CONVERTER = converter.find_converter()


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


def doc_with_linked_picture(address, folder):
    """A binary DOC, written by LibreOffice."""
    prefixes = {"office": "office", "text": "text", "draw": "drawing", "svg": "svg-compatible"}
    names = " ".join(
        f'xmlns:{key}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"' for key, name in prefixes.items()
    )
    (folder / "linked.fodt").write_text(
        f'<?xml version="1.0"?><office:document {names} xmlns:xlink="http://www.w3.org/1999/xlink"'
        ' office:mimetype="application/vnd.oasis.opendocument.text"><office:body><office:text><text:p>扬程32m'
        f'<draw:frame text:anchor-type="as-char" svg:width="2cm" svg:height="2cm"><draw:image xlink:href="{address}"/>'
        "</draw:frame></text:p></office:text></office:body></office:document>",
        encoding="utf-8",
    )
    command = [CONVERTER.program, new_profile(folder / "profile"), "--headless", "--convert-to", "doc", "linked.fodt"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return (folder / "linked.doc").read_bytes()


@pytest.mark.skipif(not CONVERTER or CONVERTER.name != "LibreOffice", reason="LibreOffice is not installed")
def test_doc_and_rtf_convert_at_once_and_no_link_is_followed(read, server, tmp_path):
    address, asked = server
    doc = doc_with_linked_picture(address + "/a.png", tmp_path)
    assert b"a.png" in doc.replace(b"\0", b"")
    linked = '{\\field{\\*\\fldinst INCLUDEPICTURE "' + address + '/b.png" \\\\d}{\\fldrslt }}'
    with ThreadPoolExecutor(2) as pool:
        documents = list(pool.map(read, [doc, rtf("流量120", linked)], ["-甲 & $乙.wps", "b.doc"]))
    assert [(document.format, document.text) for document in documents] == [("doc", "扬程32m"), ("rtf", "流量120")]
    assert asked == []

    locked = bytearray(doc)
    locked[doc.index(b"\xec\xa5") + 11] |= 1
    for data, cause in ((locked, "密码"), (doc[: len(doc) // 2], "不完整")):
        with pytest.raises(FanbenError, match=cause):
            read(data, "c.doc")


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
