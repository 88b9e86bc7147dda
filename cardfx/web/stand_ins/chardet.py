"""For chardet, which is large, and is left out of a game whose text is all UTF-8."""


def detect(data: bytes, **_: object) -> dict[str, str]:
    return {"encoding": "utf-8"}
