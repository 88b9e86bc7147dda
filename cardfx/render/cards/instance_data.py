"""A world's columns on the GPU: a texel for each card, four properties to a layer."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from cardfx.entities.scene_graph.sway import sway_phase, sway_rate
from cardfx.render import card_shaders as shaders
from cardfx.render.cards.index_table import ROW
from cardfx.render.cards.layout import FIELDS, LAYER_COUNTS, LAYERS, PHASES, PICTURES
from cardfx.render.gl import free, new_table_array

if TYPE_CHECKING:
    from arcade.gl import Context, TextureArray

    from cardfx.render.cards.column_watcher import ColumnWatcher
    from cardfx.render.cards.finishes import FinishTable
    from cardfx.render.cards.pictures import PictureTable
    from cardfx.render.stats import DrawStats

_CHUNK = 12_288  # rows packed at a time, so that they stay in the cache
_EPOCH = 512.0  # seconds for which a float32 clock stays good to a ten-thousandth of a radian

# A card needs a feature while any of its columns is above 0. Shapes are told by their numbers.
_FEATURE_OF = {
    "glow": shaders.HALO,
    "outline": shaders.HALO,
    "ring": shaders.HALO,
    "dissolve": shaders.FINISH,
    "peel": shaders.PEEL,
}
# And one of these only while its face may show, so that a deck with foils in it is still one run.
_FACE_FEATURE_OF = {"overlay": shaders.OVERLAY, "finish": shaders.FINISH}
_FEATURE_COLUMNS = (*_FEATURE_OF, *_FACE_FEATURE_OF, "shape", "id")
_DEAR_COLUMNS = ("finish", "dissolve", "peel", "id")
_TURN_COLUMNS = ("flip", "lean_x", "lean_y", "sway", "sway_lean")
_DETAIL_COLUMNS: tuple[str, ...] = ("width", "height", "shape", "parent", "mirrored")
_DETAIL_COLUMNS += ("lean_x", "lean_y", "sheen", "sway")
_NEARLY_EDGE_ON = 80.0  # degrees from face down
_LAYER_OF = {
    name: index
    for index, names in enumerate(LAYERS)
    if names not in (PHASES, PICTURES, FIELDS)  # which change only with the pictures' version
    for name in names
}
_UPLOADED = tuple(_LAYER_OF)
_SHAPE_FEATURES = np.array([0, shaders.OVAL, shaders.ALPHA], np.int8)


class InstanceData:
    """Uploads the layers that have changed, and only those that the shader will read."""

    def __init__(self, ctx: Context, columns: ColumnWatcher, stats: DrawStats) -> None:
        self._ctx = ctx
        self._columns = columns
        self._stats = stats
        self._texture: TextureArray | None = None
        self._textures_made = 0
        self._packed: dict[int, NDArray[np.float32]] = {}
        self._masks: dict[str, bytes] = {}
        self.epoch = 0.0
        """The sway's time at which the uploaded phases hold."""
        self.detail = shaders.FLAT
        """What the vertex shader must know. It never goes down, as each variant costs a compile."""
        self.features: NDArray[np.int8] | None = None
        """The features that each row needs, or None if all are plain. A new array on a change."""
        self.sways = False
        """Whether any card does, and so needs the time."""
        self.face_features = 0
        """Those that any card needs once it is face up."""
        self.dear_features = 0
        """Those that any card needs, beyond the `EVERYDAY` ones."""

    def upload(
        self, pictures: PictureTable, finishes: FinishTable, *, all_layers: bool, one_shader: bool
    ) -> None:
        """Bring the GPU up to date. With `one_shader`, `features` and `detail` are not needed."""
        columns, top = self._columns, self._columns.store.top
        if not one_shader:
            self._find_features()
            if self.detail < shaders.SCENE and columns.changed("detail", _DETAIL_COLUMNS):
                self._find_detail()
        elif columns.changed("dear", _DEAR_COLUMNS):
            self.dear_features = self._find_dear_features()
        all_layers |= one_shader
        if columns.changed("sways", ("sway", "sway_ambient")):
            self.sways = bool((columns["sway"] * columns["sway_ambient"]).any())
        rank = shaders.SCENE if all_layers or self.features is not None else self.detail
        texture = self._hold(top, LAYER_COUNTS[rank])
        self.epoch = columns.store.sway_time // _EPOCH * _EPOCH
        state = rank, self._textures_made, self.epoch, pictures.version
        changed = columns.changed("layers", _UPLOADED, *state)
        layers = range(LAYER_COUNTS[rank])
        for index in layers if changed is _UPLOADED else {_LAYER_OF[name] for name in changed}:
            if index not in layers:
                continue
            names = LAYERS[index]
            values = self._news(names, pictures, finishes)
            if not values:
                continue
            if index not in self._packed:
                self._packed[index] = np.zeros((texture.height * ROW, 4), np.float32)
            packed = self._packed[index]
            with np.errstate(over="ignore"):  # what float32 can't hold is far off screen
                _pack(packed[:top], names, values)
            width, height = min(top, ROW), -(-top // ROW)
            texture.write(packed[: width * height].data, viewport=(0, 0, index, width, height))
            self._stats.bytes_uploaded += width * height * 16

    def _news(
        self, names: tuple[str, ...], pictures: PictureTable, finishes: FinishTable
    ) -> dict[str, Any]:
        """The values of those columns of a layer that the GPU does not have yet."""
        columns, made = self._columns, self._textures_made
        if names is PHASES:
            if not columns.changed(names, ("id",), made, self.epoch):
                return {}
            ids = columns["id"]
            phases = sway_phase(ids, self.epoch), sway_rate(ids), ids * 0.618034 % 1.0
            return dict(zip(PHASES, phases, strict=True))
        if names is PICTURES or names is FIELDS:
            if not columns.changed(names, ("finish", "id"), made, pictures.version):
                return {}
            derived = {**pictures.by_row, "finish_function": finishes.functions}
            return {name: derived.get(name, 0) for name in names}
        return {name: columns[name] for name in columns.changed(names, names, made)}

    def _find_features(self) -> None:
        columns = self._columns
        changed = columns.changed("features", _FEATURE_COLUMNS)
        # A glow that only pulses, or a card that only leans, changes no feature.
        masks = {name: columns[name] > 0 for name in changed if name in _FEATURE_OF}
        has_news = len(masks) < len(changed)
        if self.face_features and columns.changed("turn", _TURN_COLUMNS):
            masks["turn"] = self._may_show_face()
        for name, mask in masks.items():
            has_news |= self._masks.get(name) != (packed := mask.tobytes())
            self._masks[name] = packed
        if not has_news:
            return
        if "turn" not in masks:
            self._masks.pop("turn", None)
        features = _SHAPE_FEATURES[columns["shape"]]
        for name, feature in _FEATURE_OF.items():
            features[columns[name] > 0] |= feature
        self.face_features = 0
        for name, feature in _FACE_FEATURE_OF.items():
            if (wanted := columns[name] > 0).any():
                features[wanted & self._may_show_face()] |= feature
                self.face_features |= feature
        features[columns["id"] == 0] = 0
        if not features.any():
            self.features = None
        elif self.features is None or not np.array_equal(features, self.features):
            self.features = features

    def _find_dear_features(self) -> int:
        columns = self._columns
        live = columns["id"] != 0
        finish, dissolve, peel = ((columns[name][live] > 0).any() for name in _DEAR_COLUMNS[:3])
        return shaders.FINISH * bool(finish or dissolve) | shaders.PEEL * bool(peel)

    def _may_show_face(self) -> NDArray[np.bool_]:
        flip, lean_x, lean_y, sway, sway_lean = (abs(self._columns[n]) for n in _TURN_COLUMNS)
        turn = 180 * flip + lean_x + lean_y + sway * sway_lean
        shows: NDArray[np.bool_] = (turn > _NEARLY_EDGE_ON) | (self._columns["peel"] > 0)
        return shows

    def _find_detail(self) -> None:
        columns, (width, height) = self._columns, self._columns.card_size
        plain: dict[int, dict[str, float]] = {
            shaders.SCENE: {
                "width": width,
                "height": height,
                "shape": 0,
                "parent": 0,
                "mirrored": 0,
            },
            shaders.TILT: {"lean_x": 0, "lean_y": 0, "sheen": 0, "sway": 0},
        }
        for detail, usual in plain.items():
            if self.detail < detail:
                changed = columns.changed(detail, tuple(usual))
                if any((columns[name][1:] != usual[name]).any() for name in changed):
                    self.detail = detail

    def _hold(self, rows: int, layers: int) -> TextureArray:
        old = self._texture
        if old is not None and rows <= old.height * ROW and layers <= old.layers:
            return old
        layers = max(layers, old.layers if old else 0)
        self.release()
        height = min(-(-rows * 5 // 4 // ROW), 2048)
        self._texture = new_table_array(self._ctx, (ROW, height, layers))
        self._textures_made += 1
        return self._texture

    def use(self) -> None:
        if self._texture is not None:
            self._texture.use(shaders.COLUMNS_UNIT)

    def release(self) -> None:
        free(self._texture)
        self._texture = None
        self._packed.clear()


def _pack(out: NDArray[np.float32], names: tuple[str, ...], values: dict[str, Any]) -> None:
    for start in range(0, len(out), _CHUNK):
        rows = slice(start, start + _CHUNK)
        for name, column in values.items():
            part = column if isinstance(column, int) else column[rows]
            # A card that has spun for hours stays as smooth.
            if name == "angle" and np.maximum.reduce(np.abs(part)) > 720:
                part = part - 360 * np.rint(part * (1 / 360))
            out[rows, names.index(name)] = part
