"""Building HTML and MathML."""

from xml.etree.ElementTree import Element


def element(tag: str, *parts: Element | str, **attributes: str) -> Element:
    """Strings go in as text, whatever they hold."""
    made = Element(tag, {key.rstrip("_").replace("_", "-"): v for key, v in attributes.items()})
    for part in parts:
        if isinstance(part, Element):
            made.append(part)
        elif len(made):
            made[-1].tail = (made[-1].tail or "") + part
        else:
            made.text = (made.text or "") + part
    return made
