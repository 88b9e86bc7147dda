"""Decides which column of a list feeds each part of a card."""

from __future__ import annotations

import re
from collections.abc import Container, Iterator, Mapping, Sequence
from typing import Any

PARTS = {
    "id": "card_id",
    "title": "name card_name card_title card "
    "titel titre nom nome nombre título titulo nazwa название имя 名前 カード名 名称 名稱 이름",
    "text": "rules_text rules description card_text oracle_text effect_text ability_text "
    "card_effect effect effects ability abilities desc prompt "
    "regeltext beschreibung effekt texte effet texto descripción efecto efeito tekst opis efekt "
    "текст описание эффект テキスト 効果 效果 描述 효과",
    "flavor": "flavour flavor_text flavour_text",
    "cost": "mana energy mana_cost energy_cost casting_cost mana_value cmc "
    "kosten coût coste costo custo koszt стоимость цена コスト 费用 費用 비용",
    "attack": "atk power angriff attaque ataque atak атака 攻撃力 攻击力 攻击 공격력",
    "health": "hp toughness hit_points leben vie vida zdrowie здоровье 体力 生命值 生命 체력",
    "art": "image picture",
    "emblem": "",
    "count": "qty quantity copies duplication num_copies number_of_copies number_of_cards "
    "no_of_cards card_count anzahl quantité cantidad quantidade ilość кол_во 枚数",
    "color": "colour farbe couleur kolor цвет 色 颜色",
    "type": "card_type type_line typ tipo тип タイプ 类型",
    "rarity": "seltenheit rareté rareza редкость レアリティ 稀有度",
}
"""The parts of a card, and what else people head their columns, the likeliest first."""

CODES = ("code", "cardcode", "number", "cardnumber", "collectornumber", "no", "num", "#", "key")
"""The `plain_key` of columns that may tell apart cards of one title."""
WORDED_PARTS = ("id", "title", "text", "flavor", "type")
"""The parts whose cells are words, whatever they look like."""

_BADGES = ("cost", "attack", "health")
_MAYBE_COUNTS = re.compile("amount|num|nombre|freq(uency)?|duplicates|indeck|menge|количество|数量")
_REMARKS = re.compile("note|comment|remark|artist|author|designer|credit|source|copyright")
_WORD = re.compile(r"[^\W\d_A-Z]{3}")  # so that "2WWU" and "X+1" are not one
_SENTENCE = re.compile(r"\w+\W+\w+\W+\w+ \w|\w \w+[.!?]|\w[。、，]")
_SAMPLE = 200  # cells that are looked at, to tell what a column holds


def plain_key(header: str) -> str:
    """A field's name without its punctuation, so that `No.` and `flavorText` are known."""
    return re.sub(r"[\W_]+", "", header) or header


_KEYS = {part: [plain_key(name) for name in (part, *more.split())] for part, more in PARTS.items()}
_PART_OF = {key: part for part, keys in _KEYS.items() for key in keys}


def part_named(header: str) -> str | None:
    """The part that a column of this name usually feeds."""
    return _PART_OF.get(plain_key(header))


def assign_parts(
    columns: Mapping[str, Sequence[Any]], chosen: Mapping[str, str | None]
) -> dict[str, str]:
    """The column for each part that has one. `chosen` settles some, or says that none is."""
    parts = {part: name for part, name in chosen.items() if name and name in columns}
    free = {plain_key(name): name for name in reversed([*columns]) if name not in parts.values()}
    prose = []
    for part, keys in _KEYS.items():
        if part in parts or chosen.get(part, part) is None:
            continue
        names = [free[key] for key in keys if key in free]
        if part in _BADGES and part not in names:
            prose += [name for name in names if _mostly(columns[name], _WORD)]
            fit = [name for name in names if name not in prose]
            names = sorted(fit, key=lambda name: _mostly(columns[name], re.compile(r"\{")))
        elif part == "title":  # "nombre" is a name in Spanish, and a number in French
            names = [name for name in names if name != "nombre" or _mostly(columns[name], _WORD)]
        elif part == "art":
            names = [name for name in names if not _mostly(columns[name], re.compile("^https?:"))]
        if names:
            parts[part] = names[0]
    if "power" in prose and "text" not in parts and "text" not in chosen:
        parts["text"] = "power"  # a card's special power, in words
    return parts


def likely_parts(name: str, cells: Sequence[Any], fed: Container[str]) -> Iterator[str]:
    """The parts that an unused column looks meant for, the likeliest first."""
    filled = [cell for cell in cells[:_SAMPLE] if cell is not None]
    if not filled or _REMARKS.search(name):
        return
    is_whole, is_prose = all(type(cell) is int for cell in filled), _mostly(cells, _SENTENCE)
    named = [part for word in (name, *re.findall(r"[^\W_]+", name)) if (part := part_named(word))]
    if named[:1] == ["text"] and part_named(name) and is_prose:
        yield "text"  # even beside another, since rules would go missing
    likely = [part for part in named if part in _BADGES and is_whole]
    key = plain_key(name)
    repeats = key in CODES and is_whole and len(set(filled)) < len(filled)  # so it is no code
    if repeats or (is_whole and (_MAYBE_COUNTS.fullmatch(key) or "count" in named)):
        likely.append("count")
    if is_prose:
        likely.append("flavor" if "flavor" in named else "text")
    elif _mostly(cells, _WORD) and len({*map(str, filled)}) == len(cells[:_SAMPLE]):
        likely += ["title"] * (not _mostly(cells, re.compile(r"/|\.\w")))
    yield from (part for part in likely if part not in fed)


def _mostly(cells: Sequence[Any], pattern: re.Pattern[str]) -> bool:
    """Whether over half of the filled cells are text in which `pattern` is found."""
    filled = [cell for cell in cells if cell is not None and cell != ""][:_SAMPLE]
    found = sum(isinstance(cell, str) and bool(pattern.search(cell[:100])) for cell in filled)
    return 2 * found > len(filled)
