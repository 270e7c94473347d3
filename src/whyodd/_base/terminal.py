"""Keep users' text as text on a terminal."""

import unicodedata


def printable(text: object) -> str:
    """One line of users' text, with the control characters that a terminal would obey spelled out."""
    return "".join(
        ascii(character)[1:-1] if unicodedata.category(character) in ("Cc", "Cf", "Cs") else character
        for character in str(text)
    )
