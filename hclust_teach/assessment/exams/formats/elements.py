"""Building an XML file."""

from xml.etree.ElementTree import Element, SubElement, indent, tostring


def add(parent: Element, tag: str, text: object = None, **attributes: str) -> Element:
    """A new element of an XML file. A tag such as "a/b" is one inside another."""
    *outer, last = tag.split("/")
    for name in outer:
        parent = SubElement(parent, name)
    child = SubElement(parent, last, attributes)
    child.text = None if text is None else str(text)
    return child


def xml_file(root: Element) -> bytes:
    indent(root)
    return tostring(root, encoding="UTF-8", xml_declaration=True)
