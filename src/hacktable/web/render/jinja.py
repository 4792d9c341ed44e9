"""Templates. Whatever they are given is escaped, so what users type stays text."""

import time
from collections.abc import Callable
from functools import cache, lru_cache, partial
from pathlib import Path
from typing import Any

import msgspec
import segno
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from markupsafe import Markup, escape
from starlette.responses import HTMLResponse

from hacktable import games, locale
from hacktable.core import board, messages
from hacktable.core.values import NAME_LIMIT
from hacktable.table import deadlines, glossary, standing
from hacktable.web.language import reading, switches, worded
from hacktable.web.render import stock, terms

STATIC = Path(__file__).parents[1] / "static"
NOTHING = Markup()
Macro = str | Callable[..., Markup]
_as_markup: Callable[[str], Markup] = partial(str.__new__, Markup)
"""`Markup` for what is known to be a string, without its checks, which are slow."""
_PACKAGES = dict.fromkeys(("hacktable.web", *(record.templates for record in games.every())))


@lru_cache(maxsize=256)
def qr_code(url: str, title: str) -> Markup:
    code = segno.make(url, error="l")
    svg = code.svg_inline(omitsize=True, light="#fff", svgclass="qr", lineclass=None, title=title)
    return Markup(f'<svg role="img"{svg.removeprefix("<svg")}')


def _in_words(value: object) -> object:
    """A message is escaped like any text, but for those of its parts that are markup."""
    if not isinstance(value, messages.Message):
        return value
    marked = {name: part for name, part in value.parts if isinstance(part, Markup)}
    if not marked:
        return worded(value)
    holes = tuple((n, f"\0{n}\0" if n in marked else part) for n, part in value.parts)
    pieces = worded(value.but(parts=holes)).split("\0")
    return Markup().join(marked[p] if i % 2 else escape(p) for i, p in enumerate(pieces))


templates = Environment(
    loader=ChoiceLoader([PackageLoader(package) for package in _PACKAGES]),
    autoescape=True,
    extensions=[stock.StockText],
    finalize=_in_words,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
templates.filters.update(
    in_utc=lambda seconds: time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(seconds)),
    json=lambda value: msgspec.json.encode(value).decode(),
    readable=lambda value, *ids: messages.readable(value, reading.get(), *ids),
    percent=messages.percent,
    signed="{:+}".format,
    stock=lambda value: worded(value) if type(value) is str else value,
    worded=worded,
)
templates.globals.update(
    GAMES=games.TITLES,
    GLOSSARY=glossary.TERMS,
    NAME_LIMIT=NAME_LIMIT,
    RECORDS=games.RECORDS,
    all_of=messages.all_of,
    any_of=messages.any_of,
    badge_at=board.badge,
    commas=messages.commas,
    counted=messages.counted,
    say=messages.say,
    sentences=messages.sentences,
    explained=terms.explained,
    language=lambda: locale.language(reading.get()),
    language_switches=switches,
    qr_code=qr_code,
    rules_of=games.rules_of,
    spans=lambda *hours: [(str(each), deadlines.span(each)) for each in hours],
    standing_choices=standing.choices,
    sheets_of=lambda rules: templates.get_template(f"{rules}/sheets.html").module,
)
for _record in games.every():
    templates.globals.update(_record.template_globals)
    templates.filters.update(_record.template_filters)


def html(template: str, **context: Any) -> str:
    return templates.get_template(f"{template}.html").render(context)


def page(template: str, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(html(template, **context), status)


@cache
def _macro(name: str) -> Any:
    file, _, macro = name.partition(".")
    return getattr(templates.get_template(f"{file}.html").module, macro)


def fresh(name: str, *values: object, **named: object) -> Markup:
    """The HTML of `file.macro`."""
    drawn: Markup = _macro(name)(*values, **named)
    return drawn if drawn.isascii() else in_ascii(drawn)


def in_ascii(html: str) -> Markup:
    """It is then half the size in memory, and needs no encoding each time that it is sent."""
    return _as_markup(html.encode("ascii", "xmlcharrefreplace").decode())


def fragment(name: str, *values: object) -> Markup:
    """The same for frozen values, rendered once for all the viewers and moves that share them."""
    return _fragment(reading.get(), name, *values)


@lru_cache(maxsize=16384)
def _fragment(catalogue: messages.Catalogue, macro: Macro, *values: object) -> Markup:
    return fresh(macro, *values) if isinstance(macro, str) else macro(draw, *values)


def around(name: str, *values: object, **inside: Markup) -> Markup:
    """A macro whose last arguments are only ever shown, so that it is cached without them."""
    pieces = [*_pattern(reading.get(), name, tuple(inside), *values)]
    pieces[1::2] = map(inside.__getitem__, pieces[1::2])
    return _as_markup("".join(pieces))


@lru_cache(maxsize=8192)
def _pattern(
    catalogue: messages.Catalogue, name: str, holes: tuple[str, ...], *values: object
) -> tuple[str, ...]:
    """The macro's HTML and the names of its holes, by turns. No text that is let in holds a NUL."""
    drawn = fresh(name, *values, **{hole: Markup(f"\0{hole}\0") for hole in holes})
    return tuple(str(drawn).split("\0"))


def joined(pieces: list[Markup]) -> Markup:
    if len(pieces) > 1:
        return _as_markup("".join(pieces))
    return pieces[0] if pieces else NOTHING


def draw(macro: Macro, /, *values: object, **inside: Markup | list[Markup]) -> Markup:
    """What a game's board is drawn with: see `Draw`."""
    if not (inside and isinstance(macro, str)):
        return _fragment(reading.get(), macro, *values)
    shown = {
        hole: joined(html) if isinstance(html, list) else html for hole, html in inside.items()
    }
    return around(macro, *values, **shown)


templates.globals["cached"] = fragment


def printable(template: str, *, standalone: bool = False, **context: Any) -> str:
    """A page to print. Standalone, it carries its own style, to be saved as one file."""
    style = Markup((STATIC / "print.css").read_text("utf-8")) if standalone else ""
    return html(template, style=style, **context)
