"""The frame of an HTML page."""

from html import escape


def page(title: str, style: str, body: str, theme: str = "light") -> str:
    return (
        f'<!doctype html>\n<html lang="en" data-hct-theme="{theme}"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<link rel="icon" href="data:,"><title>{escape(title)}</title>\n'
        f"<style>{style}</style></head>\n<body>\n{body}\n</body></html>\n"
    )
