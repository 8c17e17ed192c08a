"""The tracker and the hint at the table. Both are given one seat's view, and nothing else."""

from collections.abc import Callable
from functools import partial

from holecards.coach.hint import Hint
from holecards.coach.tracker import Reading
from holecards.match.flow import Flow
from holecards.match.modes import Aid
from holecards.match.scene import Scene
from holecards.match.turn import Turn
from holecards.ui.background import in_thread
from holecards.ui.input.offers import Offer
from holecards.ui.screens.base import GameScreen
from holecards.ui.widgets.hint import HintPanel, Ratings
from holecards.ui.widgets.tracker import Tracked, TrackerPanel
from holecards.words.i18n import N_, _


class Coaching:
    def __init__(self, screen: GameScreen, flow: Flow) -> None:
        self._screen, self._flow = screen, flow
        self._hint_panel, self._tracker_panel = HintPanel("hint"), TrackerPanel("tracker")
        self.panels = (self._hint_panel, self._tracker_panel)
        self.open: tuple[str, ...] = ()  # the latest last
        self._hint: Hint | None = None
        self._readings: tuple[Reading, ...] = ()
        self._tracked = 0  # which of the opponents

    def offers(self, turn: Turn | None) -> list[Offer]:
        flow, offers = self._flow, []
        if turn and turn.view.rules.hidden_counts:
            no_help = N_("With hidden counts, there is no help until the round ends.")
            return [Offer(aid, partial(turn.refuse, no_help)) for aid in ("hint", "tracker")]
        aids = flow.aids
        if turn and Aid.HINT in aids:
            offers.append(Offer("hint", partial(self._toggle_hint, turn), _("hint")))
        if Aid.TRACKER in aids:
            offers.append(Offer("tracker", self._next_tracker, _("tracker")))
        return offers

    def position_changed(self) -> None:
        """A hint is for one position. The tracker stays open, but not past a curtain."""
        self._close("hint")
        if Aid.TRACKER not in self._flow.aids:
            self._close("tracker")
        elif "tracker" in self.open:
            # The old bars stay, so that the grid does not flicker. The old words would be false.
            self._readings = tuple(reading._replace(reasons=()) for reading in self._readings)
            self._track()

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
        async def think(question: Callable[[], Hint]) -> None:
            before = turn.selection
            self._hint = await in_thread(question)
            # A player who has begun to choose must not have the cursor snatched away.
            if turn.selection is before and not turn.knocking:
                turn.select(before.pointing_at(self._hint.options[0].move))
            self._screen.redraw()

        if self.open[-1:] == ("hint",):
            self._close("hint")
            return
        if "hint" not in self.open:
            self._screen.start("hint", partial(think, self._flow.hint_question()))
        self._bring_up("hint")

    def _next_tracker(self) -> None:
        """Opens on the first opponent, goes through the others, and closes."""
        if "tracker" not in self.open:
            self._tracked = 0
            self._track()
        elif self.open[-1] == "tracker":
            if self._tracked == len(self._flow.mode.seats) - 2:
                self._close("tracker")
                return
            self._tracked += 1
        self._bring_up("tracker")

    def _track(self) -> None:
        question = self._flow.tracker_question()

        async def think() -> None:
            self._readings = await in_thread(question)
            self._screen.redraw()

        self._screen.start("tracker", think)
