"""The tracker and the hint at the table. Both are given one seat's view, and nothing else."""

from functools import partial

from holecards.coach.hint import Hint, hint
from holecards.coach.tracker import Reading, track
from holecards.match.session import Session
from holecards.storage.records.lines import hint_note
from holecards.ui.background import in_thread
from holecards.ui.offers import Offer
from holecards.ui.scene import Scene
from holecards.ui.screens.base import GameScreen
from holecards.ui.turn import Turn
from holecards.ui.widgets.hint import HintPanel, Ratings
from holecards.ui.widgets.tracker import Tracked, TrackerPanel
from holecards.words.i18n import _


class Coaching:
    def __init__(self, screen: GameScreen, session: Session) -> None:
        self._screen, self._session = screen, session
        self._names = [seat.name for seat in session.seats]
        self._hint_panel, self._tracker_panel = HintPanel("hint"), TrackerPanel("tracker")
        self.panels = (self._hint_panel, self._tracker_panel)
        self.open: tuple[str, ...] = ()  # the latest last
        self._hint: Hint | None = None
        self._readings: tuple[Reading, ...] = ()
        self._tracked = 0  # which of the opponents

    def offers(self, holder: int | None, turn: Turn | None) -> list[Offer]:
        state = self._session.timeline.state
        if holder is None or state.turn is None:
            return []
        if state.rules.hidden_counts:
            explain = partial(_explain_absence, turn)
            return [Offer("hint", explain), Offer("tracker", explain)]
        tracker = Offer("tracker", partial(self._next_tracker, holder), _("tracker"))
        if turn is None:
            return [tracker]
        return [Offer("hint", partial(self._toggle_hint, turn), _("hint")), tracker]

    def position_changed(self, holder: int | None) -> None:
        """A hint is for one position. The tracker stays open, but not past a curtain."""
        self._close("hint")
        if holder is None or self._session.timeline.state.turn is None:
            self._close("tracker")
        elif "tracker" in self.open:
            # The old bars stay, so that the grid does not flicker. The old words would be false.
            self._readings = tuple(reading._replace(reasons=()) for reading in self._readings)
            self._track(holder)

    def close(self) -> None:
        self._close(self.open[-1])

    def draw(self, scene: Scene) -> None:
        advice = self._hint
        self._hint_panel.show(Ratings(advice.options, advice.why) if advice else Ratings())
        reading = self._readings[self._tracked] if self._readings else None
        self._tracker_panel.show(Tracked(scene, reading) if "tracker" in self.open else None)

    def _close(self, panel: str) -> None:
        self._screen.stop(panel)
        self.open = tuple(other for other in self.open if other != panel)
        if panel == "hint":
            self._hint = None
        else:
            self._readings = ()

    def _bring_up(self, panel: str) -> None:
        self.open = (*(other for other in self.open if other != panel), panel)

    def _toggle_hint(self, turn: Turn) -> None:
        async def think() -> None:
            before = turn.selection
            self._hint = await in_thread(partial(hint, turn.view, self._names))
            # A player who has begun to choose must not have the cursor snatched away.
            if turn.selection is before and not turn.knocking:
                turn.select(before.pointing_at(self._hint.options[0].move))
            self._screen.redraw()

        if self.open[-1:] == ("hint",):
            self._close("hint")
            return
        if "hint" not in self.open:
            self._session.record(hint_note(turn.view.seat))
            self._screen.start("hint", think)
        self._bring_up("hint")

    def _next_tracker(self, holder: int) -> None:
        """Opens on the first opponent, goes through the others, and closes."""
        if "tracker" not in self.open:
            self._tracked = 0
            self._track(holder)
        elif self.open[-1] == "tracker":
            if self._tracked == len(self._names) - 2:
                self._close("tracker")
                return
            self._tracked += 1
        self._bring_up("tracker")

    def _track(self, holder: int) -> None:
        async def think() -> None:
            view = self._session.timeline.seat_view(holder)
            self._readings = await in_thread(partial(track, view, self._names))
            self._screen.redraw()

        self._screen.start("tracker", think)


def _explain_absence(turn: Turn | None) -> None:
    if turn:
        turn.refusal = _("With hidden counts, there is no help until the round ends.")
