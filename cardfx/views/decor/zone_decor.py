"""`ZoneDecor`: keeps the widgets round one zone in step with it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from cardfx.art.images.picture import Picture
from cardfx.common.formats import as_number, formatted
from cardfx.entities.pose import Bounds
from cardfx.render.ui.primitives import Primitive, mix
from cardfx.table.layouts import Stack
from cardfx.table.placeholders import placeholder_name
from cardfx.table.seating.plan import HEADER, PADDING, piece_scale
from cardfx.table.zone_scrolling import bar_of
from cardfx.ui import skin
from cardfx.ui.fade import Fade
from cardfx.views.decor.name_plate import NamePlate
from cardfx.views.decor.pieces import MAT_TEXT_Z, MAT_Z, OVER_TEXT_Z, OVER_Z, Caption, Tag, rounded
from cardfx.views.decor.zone_mat import Lights, ZoneMat, ZonePose
from cardfx.views.shapes import Shapes, assign

if TYPE_CHECKING:
    from cardfx.table.zone_impl import ZoneImpl
    from cardfx.ui.hud import Hud
    from cardfx.ui.widgets.widget import Widget

_LEAST_CAPTION_ROOM = 90.0


class ZoneDecor:
    """A zone's mat, title, score, count and name plate. Its box and its lights glide.

    Args:
        corner: A card's corner radius, at scale 1.
    """

    def __init__(self, hud: Hud, zone: ZoneImpl, corner: float, pose: ZonePose) -> None:
        self._hud, self._zone, self._corner = hud, zone, corner
        theme, layer = hud.theme, zone.layer
        self._mat, self._over = (Shapes(hud, 0, 0, z=z, layer=layer) for z in (MAT_Z, OVER_Z))
        self._captions: tuple[Caption, ...] = ()
        """The title and the score, once it has had either. Most piles never do."""
        edge = (*theme.panel_border[:3], 220)
        self._count = Tag(
            hud,
            "",
            0,
            0,
            z=OVER_TEXT_Z,
            layer=layer,
            size=14,
            bold=True,
            fill=theme.rail,
            edge=edge,
        )
        self._plate: NamePlate | None = None
        self._glide = Fade(hud.world, self._arrange, 1.0)
        self._from: tuple[float, ...] = ()
        self._to: tuple[float, ...] = ()
        """The box's edges, and then the `Lights`."""
        self._facts: object = None
        self._pose = pose
        self._places: list[Primitive] = []
        self._placed_for: object = None
        """The box and the lights for which the text and the plate are in place."""
        self._has_panel = False
        self._placeholder: tuple[object, str | Picture | None] = None, None

    def refresh(self, pose: ZonePose, rise: float, chips: str, out: bool) -> None:
        """Catch up with the zone, if anything has changed.

        Args:
            pose: What effects are doing to the zone itself.
            rise: How far a hand's title must move up, to clear a raised card.
            chips: The figure for its name plate.
            out: Whether its hand is empty while another is not.
        """
        zone, target, bar = self._zone, self._zone.target, bar_of(self._zone)
        lights = zone.visible, zone.active.shown, target.drop_light, target.focused, out
        texts = zone.title.shown, zone.table.you, str(zone.score.shown), chips
        counts = zone.shown_count, bar and (bar.lit, zone.scroller.most)
        facts = zone.geometry.version, zone.look_version, rise, lights, texts, counts
        is_posed, self._pose = pose == self._pose, pose
        if facts != self._facts:
            self._facts, self._placed_for = facts, None
            self._read(chips)
            box = zone.geometry.frame() if self._has_panel else zone.geometry.bounds
            top = max(min(box.top + rise, zone.table.canvas[1] - 1), box.top)
            self._glide_to((*box[:3], top, *map(float, lights)))
            self._arrange()
        elif not is_posed:
            self._arrange()

    def remove(self) -> None:
        self._glide.jump(self._glide.value)
        for widget in self._widgets():
            widget.remove()

    def _widgets(self) -> list[Widget]:
        parts = self._mat, self._over, *self._captions, self._count
        return [*parts, *(self._plate.widgets if self._plate else ())]

    def _read(self, chips: str) -> None:
        """Take the zone's words and pictures."""
        zone, hud, has_plate = self._zone, self._hud, self._zone.geometry.plate is not None
        self._has_panel = zone.kind == "hand" and zone.panel and not has_plate
        if (given := zone.placeholder) is not self._placeholder[0]:
            mark = None if given is None else placeholder_name(given) or Picture.read(given, "it")
            self._placeholder = given, mark
        mat = self._mat_in(zone.geometry.bounds)
        if (places := mat.places(zone.geometry.markers(), self._placeholder[1])) != self._places:
            self._places = places  # the same shapes keep their quads
        title = zone.shown_title(hud.theme.words.you, hud.theme.words.player)
        title, score = "" if title is None else str(title), zone.score.shown
        number = as_number(score)
        if number is not None and zone.score_format is not None:
            score = formatted(zone.score_format, number)
        score = "" if score is None else str(score)
        if has_plate and self._plate is None:
            self._plate = NamePlate(hud, zone.pose_row)
        if self._plate is not None:
            self._plate.say(title, chips, score, rich=zone.rich, avatar=zone.avatar)
        if zone.kind == "hand" and not self._has_panel:
            title = score = ""
        if (title or score) and not self._captions:
            self._captions = tuple(
                Caption(hud, "", 0, 0, z=MAT_TEXT_Z, bold=True) for _ in range(2)
            )
        if self._captions:
            smallest = 0.5 if number is None else 0.1
            assign(self._captions[0], text=title, visible=bool(title), rich=zone.rich)
            assign(self._captions[1], text=score, visible=bool(score), smallest=smallest)
        is_counted = isinstance(zone.layout, Stack) and zone.layout.count and zone.shown_count
        assign(self._count, text=str(is_counted or ""), visible=bool(is_counted))

    def _glide_to(self, goal: tuple[float, ...]) -> None:
        if goal == self._to:
            return
        now, table = self._now() or goal, self._zone.table
        # One that is hidden appears in its place.
        self._from, self._to = now if now[4] else (*goal[:4], 0.0, *goal[5:]), goal
        if self._from != goal:
            # A panel has to keep ahead of the cards that it makes room for.
            speed = max(table.world.clock.speed * table.queue.speed, 1.0)
            self._glide.jump(0.0)
            self._glide.to(1.0, table.world.timing.card.move / speed, "quart.out")

    def _now(self) -> tuple[float, ...]:
        left = 1 - self._glide.value
        return tuple(b + (a - b) * left for a, b in zip(self._from, self._to, strict=True))

    def _arrange(self) -> None:
        zone, theme, now, pose = self._zone, self._hud.theme, self._now(), self._pose
        box, lights = Bounds(*now[:4]), Lights(*now[4:])
        placing = box, lights.shown, lights.active, lights.out, pose.x, pose.y
        is_placed, self._placed_for = placing == self._placed_for, placing
        for widget in () if is_placed else self._widgets():
            assign(widget, layer=zone.layer, opacity=lights.shown)
        if not lights.shown:
            return
        mat = self._mat_in(box)
        under = mat.under(lights, pose, self._places)
        over: list[Primitive] = mat.ring(pose)
        if (bar := bar_of(zone)) and zone.scroller.most:
            over += skin.scroll_bar(theme, bar.track(), bar.thumb, bar.lit)
        assign(self._mat, shapes=under, x=pose.x, y=pose.y)
        assign(self._over, shapes=over, x=pose.x, y=pose.y)
        if is_placed:
            return
        box = Bounds(box.left + pose.x, box.right + pose.x, box.bottom + pose.y, box.top + pose.y)
        if self._count.text:
            assign(self._count, x=box.right + 1, y=box.bottom + 3)
        if any(each.text for each in self._captions):
            (self._head_panel if self._has_panel else self._head_pile)(box, lights.active)
        if self._plate is not None:
            place, scale = zone.geometry.plate, piece_scale(zone.table.canvas)
            self._plate.put(place and (place[0] + pose.x, place[1] + pose.y), scale, lights)

    def _mat_in(self, box: Bounds) -> ZoneMat:
        return ZoneMat(self._zone, self._hud.theme, box, self._has_panel, self._corner)

    def _head_panel(self, box: Bounds, active: float) -> None:
        """The title on the left of a hand's panel, and the score on its right."""
        theme, (title, score) = self._hud.theme, self._captions
        left, right, y = box.left + PADDING + 2, box.right - PADDING - 2, box.top - HEADER / 2 - 3
        ink = mix(mix(theme.accent, theme.muted_text, 0.3), theme.accent, active)
        assign(title, x=left, y=y - 0.5, anchor_x="left", size=18, font=theme.title_font)
        assign(score, x=right, y=y, anchor_x="right", size=17)
        title.color, score.color = rounded(ink), theme.text
        self._share(right - left)

    def _head_pile(self, box: Bounds, active: float) -> None:
        """Both in one line, over the middle of any other zone."""
        theme, (title, score) = self._hud.theme, self._captions
        title.color = score.color = rounded(mix(theme.muted_text, theme.accent, active))
        assign(title, y=box.top + 15, anchor_x="left", size=15)
        assign(score, y=box.top + 15, anchor_x="right", size=15)
        half = self._share(max(box.width + PADDING, _LEAST_CAPTION_ROOM)) / 2
        title.x, score.x = (box.left + box.right) / 2 - half, (box.left + box.right) / 2 + half

    def _share(self, room: float) -> float:
        """Divide a line's room, of which the title keeps a third. Returns how much is used."""
        title, score = self._captions
        gap = 8.0 * bool(title.text and score.text)
        title.room = room
        score.room = room - gap - min(title.width, room / 3)
        title.room = room - gap - score.width
        return title.width + gap + score.width
