"""BERT's word pieces, a word at a time, so that every piece can be traced to its word."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from engine.errors import FanbenError

_SPECIAL = ("[UNK]", "[CLS]", "[SEP]")
_MOST_PIECES = 8  # of one word: a long code says no more after these
_PLAIN_QUOTES = str.maketrans("“”‘’—", "\"\"''-")  # The vocabulary has no curly quotes.


class WordPieces:
    def __init__(self, vocabulary_file: Path) -> None:
        from tokenizers import Tokenizer, models, normalizers, pre_tokenizers

        try:
            ids = {piece: index for index, piece in enumerate(vocabulary_file.read_text("utf-8").split("\n"))}
            self.unknown, self.start, self.end = (ids[piece] for piece in _SPECIAL)
        except (OSError, ValueError, KeyError) as error:
            raise FanbenError(f"模型文件 {vocabulary_file} 缺失或已损坏，请重新安装或检查模型文件夹") from error
        tokenizer = Tokenizer(models.WordPiece(ids, unk_token="[UNK]"))
        tokenizer.normalizer = normalizers.BertNormalizer(lowercase=True)
        tokenizer.pre_tokenizer = pre_tokenizers.BertPreTokenizer()
        self._tokenizer = tokenizer.compile()
        self.of = lru_cache(maxsize=50_000)(self._cut)

    def _cut(self, word: str) -> list[int]:
        """At least one piece; a line break reads as a separator."""
        plain = unicodedata.normalize("NFKC", word) if word.isalnum() else word.translate(_PLAIN_QUOTES)
        return list(self._tokenizer.encode(plain).ids[:_MOST_PIECES]) or [self.end]
