"""Render self-contained HTML pages from the templates, escaping every value."""

from base64 import b64encode
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

_TEMPLATES = Environment(
    loader=PackageLoader("whyodd.render"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)


def render(template: str, **values: Any) -> str:
    return _TEMPLATES.get_template(template).render(**values)


def png_uri(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"
