"""A lesson's words without its invitations to use the pointer, for exports and recordings."""

import re
from dataclasses import replace

from ..core.caption import Caption
from ..core.frame import Frame
from ..core.slide import Panel
from ..own.drawings import within
from ..plots.controls import Readout
from ..plots.shapes import Chart

BY_HAND = "In the lecture, this is tried by hand."
_VERB = r"(?:Drag|Click|Hover|Paint|Scroll|Draw(?= a digit))\b"
# In a lecturer's own words, "drag" may be a force and "click" an event. So an object must follow:
# "the point", "it", or a symbol as in "Drag θ to the left".
_OWN_VERB = (
    r"(?:Drag|Click(?: on)?|Hover over)(?= (?:the|an?|any|anywhere|each|either|it|them|these|to)\b"
    r"| (?!is\b)[^\s.=]{1,2}(?:[.,!]|$| (?:to|along|around|across|over|onto|up|down)\b))"
)


def without_gestures(frame: Frame) -> Frame:
    """An own lesson's words all stay unless its slide has something to drag or click."""
    verb = _OWN_VERB if frame.stage.lab.is_own else _VERB
    if frame.stage.lab.is_own and not _has_controls(frame):
        return frame
    runs = tuple(
        replace(
            run,
            panels=tuple(_panel(panel, verb) for panel in run.panels),
            caption=_caption(run.caption, verb),
            verdict=_trimmed(run.verdict, verb),
        )
        for run in frame.runs
    )
    notices = tuple(filter(None, (_trimmed(notice, verb) for notice in frame.notices)))
    return replace(frame, runs=runs, caption=_caption(frame.caption, verb), notices=notices)


def _has_controls(frame: Frame) -> bool:
    shapes = within([panel.picture for panel in frame.live.panels])
    controls = (each for shape in shapes if isinstance(shape, Chart) for each in shape.controls)
    return any(not isinstance(each, Readout) for each in controls)


def _trimmed(words: str, verb: str) -> str:
    """Less any sentence that begins with the verb, and any such clause that ends a sentence."""
    rest = r"(?:[^.?!]|[.?!](?=\S))*"  # a point within a number ends nothing
    invitation = rf"(?:^|(?<=[.?!]) ){verb}{rest}[.?!]?|(?:: | · )(?i:{verb}){rest}"
    return re.sub(invitation, "", words).strip()


def _caption(caption: Caption, verb: str) -> Caption:
    sentence = caption.sentence and (_trimmed(caption.sentence, verb) or BY_HAND)
    return replace(caption, sentence=sentence)


def _panel(panel: Panel, verb: str) -> Panel:
    """A title that is only an invitation keeps what it names: “Drag the bars” is “The bars”."""
    named = re.sub(rf"^{verb} ", "", panel.title).replace(", or ", ", and ")
    named = re.sub(r"^(the|an?) ", lambda article: article[0].capitalize(), named)
    note = panel.note
    if isinstance(note, str):
        note = "" if re.match(f"(?i){verb}", note) else _trimmed(note, verb)
    return replace(panel, title=_trimmed(panel.title, verb) or named, note=note)
