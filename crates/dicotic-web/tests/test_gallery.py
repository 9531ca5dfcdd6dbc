"""With a browser's own fonts, no label in the manual's gallery overlaps another or leaves its frame."""

from itertools import combinations
from pathlib import Path

FIGURES = sorted((Path(__file__).parents[3] / "docs/gallery").glob("*.svg"))

# A text's box has room for accents and descenders, which digits and signs leave empty.
BOXES = """() => {
  const frame = document.querySelector("svg").getBoundingClientRect();
  const texts = [...document.querySelectorAll("text")].filter((text) => text.textContent);
  return [frame, ...texts.map((text) => text.getBoundingClientRect())].map(
    ({ left, right, top, bottom }, place) =>
      ({ left, right, top: top + 1, bottom: bottom - 1, text: texts[place - 1]?.textContent }));
}"""


def faults(page, svg):
    page.set_content(svg)
    frame, *labels = page.evaluate(BOXES)
    for label in labels:
        starts_within = label["left"] >= frame["left"] and label["top"] >= frame["top"]
        if not (starts_within and label["right"] <= frame["right"] and label["bottom"] <= frame["bottom"]):
            yield f"{label['text']} leaves the frame"
    for a, b in combinations(labels, 2):
        is_level = a["top"] < b["bottom"] and b["top"] < a["bottom"]
        if is_level and a["left"] < b["right"] and b["left"] < a["right"]:
            yield f"{a['text']} overlaps {b['text']}"


def test_labels_are_clear_of_each_other_and_within_the_frame(browser):
    page = browser.new_page()
    assert len(FIGURES) > 20
    assert [(path.name, fault) for path in FIGURES for fault in faults(page, path.read_text())] == []
    crowded = (
        '<svg width="60" height="30"><text y="20">one</text><text x="9" y="20">far too wide</text></svg>'
    )
    assert len(list(faults(page, crowded))) == 2
