"""The rows of the Documents page: every document, and every file that could not be read."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from engine.library import aliases
from engine.library.database import Library
from engine.library.documents import DATE_SOURCE_NAMES, StoredDocument, all_documents
from widgets.common.table import Column


@dataclass(frozen=True, slots=True)
class Entry:
    file: str
    status: str
    tone: str
    message: str
    document: StoredDocument | None = None

    @property
    def name(self) -> str:
        return Path(self.file).name

    @property
    def key(self) -> str:
        return self.document.hash if self.document else self.file


COLUMNS = [
    Column("文件", lambda entry: entry.name, tip=lambda entry: entry.file),
    Column("结果", lambda entry: entry.status, 96, ink=lambda entry: entry.tone),
    Column("日期", lambda entry: entry.document and entry.document.date, 100),
    Column(
        "日期依据",
        lambda entry: entry.document and DATE_SOURCE_NAMES[entry.document.date_source],
        86,
        ink=lambda _: "muted",
    ),
    Column("说明", lambda entry: entry.message, 390),
]


def load_entries(library: Library) -> list[Entry]:
    """Failures first."""
    documents = all_documents(library)
    sizes = Counter(document.project_id for document in documents)
    failed = [Entry(file, "失败", "bad", message) for file, message in aliases.failures(library)]
    return failed + [_entry(document, sizes[document.project_id]) for document in documents]


def _entry(document: StoredDocument, project_size: int) -> Entry:
    message = document.message + (f"；同一项目共 {project_size} 份" if project_size > 1 else "")
    if not document.extractor_version:
        status, tone, message = "待提取", "warn", "原件已在资料库中，尚未提取"
    elif document.is_sample:
        status, tone = "示例", "muted"
        message += "" if document.is_source else "；已有真实文档，示例不再参与起草"
    elif document.unread_pages:
        status, tone = "部分导入", "warn"
    elif not document.clause_count:
        status, tone = "无技术要求", "muted"
    else:
        status, tone = "已导入", "good"
    return Entry(document.file, status, tone, message, document)
