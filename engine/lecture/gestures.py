"""A built-in lesson's words without its invitations to use the pointer, for exports."""

import re
from dataclasses import replace

from ..core.caption import Caption
from ..core.frame import Frame
from ..core.slide import Panel

_VERB = r"(?:Drag|Click|Hover|Paint|Scroll|Draw(?= a digit))\b"
# A sentence that begins with one, or the clause that ends a sentence.
_INVITATION = re.compile(rf"(?:^|(?<=[.?!]) ){_VERB}.*?(?:\.(?= |$)|$)|(?:: | · )(?i:{_VERB})[^.]*")
BY_HAND = "In the lecture, this is tried by hand."


def without_gestures(frame: Frame) -> Frame:
    """An own lesson's words are its author's, and stay: its “drag” may be a force."""
    if frame.stage.lab.is_own:
        return frame
    runs = tuple(
        replace(run, panels=tuple(map(_panel, run.panels)), verdict=_trimmed(run.verdict))
        for run in frame.runs
    )
    notices = tuple(filter(None, map(_trimmed, frame.notices)))
    return replace(frame, runs=runs, caption=_caption(frame.caption), notices=notices)


def _trimmed(words: str) -> str:
    return _INVITATION.sub("", words).strip()


def _caption(caption: Caption) -> Caption:
    return replace(caption, sentence=caption.sentence and (_trimmed(caption.sentence) or BY_HAND))


def _panel(panel: Panel) -> Panel:
    """A title that is only an invitation keeps what it names: “Drag the bars” is “The bars”."""
    named = re.sub(rf"^{_VERB} ", "", panel.title).replace(", or ", ", and ")
    title = _trimmed(panel.title) or re.sub(r"^(the|an?) ", lambda m: m[0].capitalize(), named)
    note = panel.note
    if isinstance(note, str):
        note = "" if re.match(f"(?i){_VERB}", note) else _trimmed(note)
    return replace(panel, title=title, note=note)
