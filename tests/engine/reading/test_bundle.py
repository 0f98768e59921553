import zipfile

import pytest

from engine.errors import FanbenError
from engine.reading import limits, read_document
from engine.reading.bundle import is_bundle, unpack
from tests.documents import zipped


@pytest.fixture
def unpacked(tmp_path):
    def call(data):
        (tmp_path / "包.zip").write_bytes(data)
        assert is_bundle(tmp_path / "包.zip")
        return unpack(tmp_path / "包.zip", tmp_path / "out")

    return call


def encrypted(members):
    data = bytearray(zipped(members))
    data[data.index(b"PK\x01\x02") + 8] |= 1
    return bytes(data)


@pytest.mark.parametrize("encoding", ["gbk", "utf-8"])
def test_names_written_without_the_unicode_flag(unpacked, encoding):
    name = "第一包/技术要求.txt".encode(encoding)
    placeholder = "x" * len(name)
    ((shown, file),) = unpacked(zipped({placeholder: b"abc"}).replace(placeholder.encode(), name))
    assert (shown, file.name, file.read_bytes()) == ("第一包/技术要求.txt", "技术要求.txt", b"abc")


def test_inner_bundles_are_opened_and_litter_is_not(unpacked):
    litter = {"~$a.docx": b"x", "__MACOSX/._a.txt": b"x", "图纸.dwg": b"x"}
    found = unpacked(zipped({"a.txt": b"1", "附件.zip": zipped({"a.txt": b"2"}), **litter}))
    assert [(name, file.read_bytes()) for name, file in found] == [("a.txt", b"1"), ("附件.zip/a.txt", b"2")]


def test_no_name_writes_outside_the_folder(unpacked, tmp_path):
    names = ["../a.txt", str(tmp_path / "b.txt"), "..\\..\\c.txt", "C:d.txt", "长" * 200 + ".txt"]
    found = unpacked(zipped(dict.fromkeys(names, b"x")))
    assert (
        sorted(file for _, file in found)
        == sorted((tmp_path / "out").rglob("*.txt"))
        == sorted(tmp_path.rglob("*.txt"))
    )
    assert len(found) == len(names)


def test_nesting_is_limited(unpacked):
    data = zipped({"a.txt": b"x"})
    for _ in range(limits.MAX_NESTING - 1):
        data = zipped({"a.zip": data})
    assert len(unpacked(data)) == 1
    with pytest.raises(FanbenError, match="嵌套"):
        unpacked(zipped({"a.zip": data}))


def test_inner_bundles_share_the_limit_of_unpacked_size(unpacked, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 15_000)
    inner = zipped({"a.txt": bytes(10_000)})
    with pytest.raises(FanbenError, match="上限"):
        unpacked(zipped({"a.zip": inner, "b.zip": inner}))


def test_a_bundle_with_no_documents_says_so(unpacked):
    with pytest.raises(FanbenError, match="没有可以导入"):
        unpacked(zipped({"a.dwg": b"x"}))


def test_a_bad_member_fails_alone(unpacked):
    members = {"a.txt": b"good", "b.txt": b"before", "c.zip": encrypted({"d.txt": b"x"})}
    (_, good), (_, damaged), (_, locked) = unpacked(zipped(members, zipfile.ZIP_STORED).replace(b"before", b"behind"))
    assert read_document(good).text == "good"
    for file, cause in ((damaged, "损坏"), (locked, "密码")):
        with pytest.raises(FanbenError, match=cause):
            read_document(file)


def test_an_office_file_is_no_bundle(tmp_path):
    (tmp_path / "a.zip").write_bytes(zipped({"[Content_Types].xml": b"", "word/document.xml": b""}))
    assert not is_bundle(tmp_path / "a.zip")
