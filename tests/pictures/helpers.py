"""Sample data, and functions that extract the contents of an SVG picture."""

import re
from xml.etree import ElementTree

X = [1, 2, 4, 7]
LINEAR_Y = [3, 5, 9, 15]
NOISY_Y = [3, 1, 9, 8]


def find_elements(picture, path):
    return ElementTree.fromstring(picture.svg).findall(path)


def get_texts(picture):
    return [element.text for element in find_elements(picture, ".//{*}text")]


def get_paths(picture, colour):
    """Return the pixels of each path of this colour in the plot area."""
    paths = []
    for element in find_elements(picture, f".//{{*}}svg/*[@stroke='{colour}']"):
        coordinates = re.findall(r"[ML](\S+) ([-\d.]+)", element.get("d"))
        paths.append([(float(x), float(y)) for x, y in coordinates])
    return paths
