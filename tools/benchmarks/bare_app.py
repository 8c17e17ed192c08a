"""The yardstick: Textual and Pydantic, one label and a footer."""

from pydantic import BaseModel
from textual.app import App
from textual.widgets import Footer, Label


class Count(BaseModel, frozen=True):
    presses: int = 0


class Bare(App):
    BINDINGS = (("right", "count", "Count"),)
    count = Count()

    def compose(self):
        yield Label("presses 0")
        yield Footer()

    def action_count(self):
        self.count = Count(presses=self.count.presses + 1)
        self.query_one(Label).update(f"presses {self.count.presses}")


if __name__ == "__main__":
    Bare().run()
