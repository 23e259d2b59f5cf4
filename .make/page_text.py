"""Prints the text of the page's HTML files as C, for xgettext to read."""

import json
import sys
from html.parser import HTMLParser

LABELS = ("aria-label", "placeholder", "title", "data-label")  # as in client/web/language.js


class TextPrinter(HTMLParser):
    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        for name, value in attrs:
            if name in LABELS and value:
                self.handle_data(value)

    def handle_data(self, data: str) -> None:
        text = " ".join(data.split())
        # Without scripts nothing is translated. The game's name and a file's never are.
        is_kept = self.lasttag == "noscript" or text in ("Linefall", "matches.csv")
        if any(letter.isalpha() for letter in text) and not is_kept:
            print(f"N_({json.dumps(text, ensure_ascii=False)})")


for path in sys.argv[1:]:
    with open(path, encoding="utf-8") as file:
        TextPrinter().feed(file.read())
