"""Bytes into text, in the encodings that Chinese users' files have."""


def decode(data: bytes) -> str | None:
    from charset_normalizer import from_bytes

    encodings = ["utf_8", "gb18030", "utf_16"]
    best = from_bytes(data, cp_isolation=encodings, threshold=10, preemptive_behaviour=False).best()
    return None if best is None else str(best)
