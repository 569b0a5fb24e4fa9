"""One view for each kind of page. Each is imported when first needed, so the menu comes quickly."""

from pkgutil import resolve_name

from whomp.tui.client.model.client import BoardPage, Client, Opened
from whomp.tui.client.model.pages import Form, Listing, Menu, Page, Question
from whomp.tui.client.terminal.look.look import Look
from whomp.tui.client.terminal.views.view import View

_VIEWS = {
    Menu: "menu:MenuView",
    Listing: "listing:ListingView",
    Form: "form:FormView",
    Question: "question:QuestionView",
    BoardPage: "board:BoardView",
}


def view_for(client: Client, opened: Opened, look: Look) -> View[Page]:
    name = next(name for kind, name in _VIEWS.items() if isinstance(opened.page, kind))
    name = "front:FrontView" if getattr(opened.page, "is_front", False) else name
    view: View[Page] = resolve_name(f"{__package__}.{name}")(client, opened, look)
    return view
