"""Build the starter word vectors: python -m onnx_models.training.word_vectors BERT_FOLDER LIBRARY

Each word starts as its state in the lowest layers of bert-base-chinese, reduced by PCA, and word2vec then trains it on
the technical text of a library of tenders. It takes a few minutes on one core, so it keeps no checkpoint.
"""

import argparse
import re
import tempfile
from collections import Counter
from pathlib import Path

import numpy as np
import torch

from engine.drafting.vectors import STARTER_FILE, WordVectors, technical_sentences, train, unit_rows
from engine.inference.batching import batches_by_length, pad
from engine.inference.tokenizer import WordPieces
from engine.library.database import Library
from onnx_models.training.common import seed_everything, training_device
from onnx_models.training.summarizer.bert import Bert, load_pretrained

WIDTH = 96
WORDS = 20_000
LAYERS = 2  # Higher layers gave worse word vectors.
_CHINESE = re.compile("[\u4e00-\u9fff]{1,4}")
_NAME_TAGS = ("nr", "ns", "nt")  # people, places and organisations


def choose_words(sentences: list[list[str]], characters: list[str], size: int) -> list[str]:
    """Every character and the commonest nouns, verbs and adjectives, in the order of their use in the tenders."""
    import jieba

    with jieba.get_dict_file() as file:
        entries = [line.decode().split() for line in file]
    common = {word: int(count) for word, count, tag in entries if tag[0] in "nva" and not tag.startswith(_NAME_TAGS)}
    used = Counter(word for sentence in sentences for word in sentence)
    ranked = sorted(common, key=lambda word: (-used[word], -common[word], word))
    chosen = [word for word in dict.fromkeys([*characters, *ranked]) if _CHINESE.fullmatch(word)][:size]
    return sorted(chosen, key=lambda word: -used[word])


def encode_words(bert: Bert, pieces: WordPieces, words: list[str]) -> np.ndarray:
    device = training_device()
    bert.to(device)
    rows = [np.array([pieces.start, *pieces.of(word), pieces.end], np.int64) for word in words]
    vectors = np.zeros((len(words), bert.pieces.embedding_dim), np.float32)
    with torch.no_grad():
        for batch in batches_by_length([len(row) for row in rows], 1024):
            states = bert(torch.from_numpy(pad([rows[index] for index in batch])).to(device)).cpu().numpy()
            for index, state in zip(batch, states, strict=True):
                vectors[index] = state[1 : len(rows[index]) - 1].mean(axis=0)
    return vectors


def reduce(vectors: np.ndarray, width: int) -> np.ndarray:
    """Whitened principal components, so that no direction, such as a word's length, outweighs its meaning."""
    centred = unit_rows(vectors) - unit_rows(vectors).mean(axis=0)
    variances, directions = np.linalg.eigh(centred.T @ centred)
    return centred @ directions[:, -width:] / np.sqrt(variances[-width:])


def build(
    bert: Bert, vocabulary: list[str], sentences: list[list[str]], width: int = WIDTH, size: int = WORDS
) -> WordVectors:
    words = choose_words(sentences, vocabulary, size)
    with tempfile.TemporaryDirectory() as folder:
        (listing := Path(folder) / "vocabulary.txt").write_text("\n".join(vocabulary), "utf-8", newline="\n")
        pieces = WordPieces(listing)
    start = WordVectors.from_floats(words, reduce(encode_words(bert, pieces, words), width))
    # Only the chosen words are kept, so no name from a tender is shipped.
    return WordVectors.from_floats(words, start.overlaid_with(train(sentences, start, epochs=5)).of(words))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bert", type=Path, help="a folder with bert-base-chinese's vocab.txt and model.safetensors")
    parser.add_argument("library", type=Path, help="a library into which the tenders were imported")
    parser.add_argument("--output", type=Path, default=STARTER_FILE)
    options = parser.parse_args()
    seed_everything(1)
    bert, vocabulary = load_pretrained(options.bert)
    bert.layers = bert.layers[:LAYERS]
    with Library(options.library) as library:
        sentences = technical_sentences(library, most_characters=50_000_000)
    options.output.parent.mkdir(parents=True, exist_ok=True)
    options.output.write_bytes(build(bert, vocabulary, sentences).to_bytes())


if __name__ == "__main__":
    main()
