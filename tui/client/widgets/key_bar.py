"""The row that names the keys."""

from textual.content import Content
from textual.reactive import reactive

from whomp.tui.client.lines import Keys, Line, key_bar
from whomp.tui.client.widgets.text import Lines, content


class KeyBar(Lines):
    """A prompt, as many keys as fit, and keys that always show."""

    prompt: reactive[tuple[Line, Keys, Keys]] = reactive(([], (), ()))

    def render(self) -> Content:
        return content([key_bar(*self.prompt, self.size.width)])


class BindingsBar(KeyBar):
    """Shows the screen's bindings. Unlike Textual's `Footer`, it repaints only its own row."""

    def on_mount(self) -> None:
        self.screen.bindings_updated_signal.subscribe(self, lambda _: self._show_bindings())
        self._show_bindings()

    def _show_bindings(self) -> None:
        shown = [active.binding for active in self.screen.active_bindings.values()]
        keys = {binding.action: binding for binding in reversed(shown) if binding.show}.values()
        self.prompt = [], [(binding.key, binding.description) for binding in reversed(keys)], ()
