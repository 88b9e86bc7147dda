"""The widgets round the hold'em table: the player's choices, the news and the replayer."""

from __future__ import annotations

from collections.abc import Callable
from typing import Literal

from cardfx import Button, CardView, History
from cardfx.examples.holdem_rules import Action, Deal


def name_of(kind: str, deal: Deal) -> str:
    """What players call an action. With nothing to match, they check or bet."""
    if kind == "call" and not deal.to_call:
        return "Check"
    return "Bet" if kind == "raise" and not any(deal.bets) else kind.title()


class Hud:
    """Calls `on_action` with what the player chooses, and `on_replay` with a mark to show."""

    def __init__(
        self,
        view: CardView,
        on_action: Callable[[Action], object],
        on_replay: Callable[[float], object],
    ) -> None:
        def button(x: float, kind: Literal["fold", "call", "raise"], color: str) -> Button:
            def choose() -> None:
                on_action(Action(kind, int(self.bet.value)))

            return view.button(
                kind.title(), x, 54, choose, width=164, color=color, key=kind[0], stick="bottom"
            )

        self.fold = button(-174, "fold", "#96283a")
        self.call = button(0, "call", "#1f7a55")
        self.raise_ = button(174, "raise", "#e3b95c")
        self.bet = view.slider(0, 0, 300, 0, 1, self.show_bet, step=10, stick="bottom")
        self.news = view.label("", 0, 58, size=28, font=view.theme.title_font, stick="bottom")
        self.news.bold, self.news.color = True, view.theme.accent
        self.heading = view.label("", 24, 0, size=16, color=view.theme.muted_text, anchor_x="left")
        self.replayer = view.slider(0, 0, 240, 0, 1, on_replay, step=1, color=view.theme.muted_text)
        self.verb = "Bet"
        self.offer(None)

    def turn(self, *, portrait: bool) -> None:
        """In portrait the foot has no room beside the buttons."""
        self.heading.stick = self.replayer.stick = "top-left" if portrait else "bottom-left"
        self.news.size, self.news.wrap = (24, 520) if portrait else (28, None)
        self.heading.y = -24 if portrait else 62
        self.replayer.x, self.replayer.y = (390, -24) if portrait else (144, 34)
        self.bet.x, self.bet.y = (0, 104) if portrait else (440, 54)

    def offer(self, deal: Deal | None) -> None:
        """Show the choices of the player whose turn it is; or with None, put them away."""
        limits = deal.raise_range if deal else None
        self.fold.visible = self.call.visible = bool(deal)
        self.raise_.visible = self.bet.visible = bool(limits)
        self.call.text = f"Call {deal.to_call:,}" if deal and deal.to_call else "Check"
        if deal and limits:
            self.verb = "Raise to" if any(deal.bets) else "Bet"
            self.bet.set_range(*limits)
            self.bet.value = limits[0]
            self.show_bet(limits[0])

    def show_bet(self, amount: float) -> None:
        self.raise_.text = "All in" if amount == self.bet.high else f"{self.verb} {amount:,.0f}"

    def show_mark(self, history: History, hand: int, news: str) -> None:
        self.replayer.set_range(0, len(history) - 1)
        self.replayer.value = history.index
        self.heading.text = f"Replay of hand {hand}" if history.can_redo else f"Hand {hand}"
        self.news.text = news
