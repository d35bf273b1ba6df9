"""A lecture's pages, once the notes of their PDF turn out to be somewhere else."""

from bisect import bisect
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Self

from ...errors import LecternError
from ..members import Member
from ..questions import Undecided, answers
from ..scene import Scene, Scenes
from .layout import is_picture
from .page import OPPOSITE, PdfPage, opened, pages_in
from .scenes import WhereAreTheNotes


def layout_in(scenes: Scenes, document: Member) -> str:
    """Where this lecture takes the document's notes to be."""
    pages = [page for scene in scenes if (page := _page_of(scene, document))]
    halves = (OPPOSITE[page.part] for page in pages if page.part != "whole")
    return next((page.layout for page in pages if page.layout), next(halves, "none"))


def old_and_new(old: Member, new: Member, scenes: Scenes) -> tuple[Scenes, Scenes]:
    """Every slide of a lecture's PDF, and of a corrected one, which keeps the lecturer's answer."""
    before, after, layout = WhereAreTheNotes(old), WhereAreTheNotes(new), layout_in(scenes, old)
    kept = after.situation == before.situation
    return before.scenes(layout), after.scenes(layout if kept else after.answer())


@dataclass(frozen=True)
class Relayout:
    """A change of where a PDF's notes are. It is slow to make, and quick to apply later."""

    document: Member
    layout: str
    before: dict[int, Scene]  # every slide, by its page's number
    after: dict[int, Scene]

    @classmethod
    def of(cls, scenes: Scenes, question: WhereAreTheNotes, layout: str) -> Self:
        old = layout_in(scenes, question.document)
        after = _by_number(question.scenes(layout))
        before = after if old == layout else _by_number(question.scenes(old))
        return cls(question.document, layout, before, after)

    def applied(self, scenes: Scenes) -> Scenes:
        """Nothing is removed: a scene whose page proves to be a note is hidden."""
        pages = {scene: page for scene in scenes if (page := _page_of(scene, self.document))}
        present = sorted({page.number for page in pages.values()})
        # Pages that were notes until now, and so are in no scene, go after the page before them.
        freed = defaultdict(list)
        for number in sorted(self.after.keys() - self.before.keys() - {*present}):
            freed[present[max(bisect(present, number) - 1, 0)] if present else 0].append(number)
        result: list[Scene] = []
        for scene in scenes:
            if page := pages.get(scene):
                result.append(self._changed(scene, page))
                result += (self.after[number] for number in freed.pop(page.number, ()))
            else:
                result.append(scene)
        return tuple(result)

    def _changed(self, scene: Scene, page: PdfPage) -> Scene:
        old, new = self.before.get(page.number), self.after.get(page.number)
        if not new:
            return replace(scene, content=replace(page, layout=self.layout), hidden=True)
        theirs = old.notes if old else ""
        if not page.layout:  # saved when only the other half of a wide page was read as notes
            theirs = theirs.split("\n\n")[0] if page.part != "whole" else ""
        notes = _swapped(scene.notes, theirs, new.notes)
        return replace(scene, content=new.content, notes=notes, hidden=scene.hidden and bool(old))


def with_notes_found(scenes: Scenes) -> Scenes:
    """A saved lecture, with the PDFs read afresh that were saved before format 3.

    Those may have notes among their slides, and hidden words for headings.
    """
    stale = (page.document for page in pages_in(scenes) if answers().notes or not page.layout)
    for document in {each.path: each for each in stale}.values():
        try:
            with opened(document) as pdf:
                has_words = not is_picture(pdf)  # or else its saved title is all that there is
            if has_words:
                question = WhereAreTheNotes(document)
                layout = _layout_now(scenes, question)
                scenes = Relayout.of(scenes, question, layout).applied(scenes)
        except Undecided:
            raise
        except LecternError:  # its scenes say what is wrong with it, and the others open
            continue
    return scenes


def _layout_now(scenes: Scenes, question: WhereAreTheNotes) -> str:
    saved = layout_in(scenes, question.document)
    is_known = any(page.layout for s in scenes if (page := _page_of(s, question.document)))
    # Double-width pages opened on their left half, so any other was the lecturer's own choice.
    is_chosen = "right" in question.layouts and (saved != "right" or not question.found.layout)
    is_told = answers().notes in question.layouts
    return saved if (is_known or is_chosen) and not is_told else question.answer()


def _page_of(scene: Scene, document: Member) -> PdfPage | None:
    page = scene.content
    return page if isinstance(page, PdfPage) and page.document.path == document.path else None


def _by_number(scenes: Scenes) -> dict[int, Scene]:
    return {scene.content.number: scene for scene in scenes if isinstance(scene.content, PdfPage)}


def _swapped(notes: str, old: str, new: str) -> str:
    """The PDF's notes are replaced, but not what the lecturer has typed."""
    if old == new:
        return notes
    typed = f"\n{notes}\n".replace(f"\n{old}\n", "\n", 1) if old else notes
    return "\n\n".join(filter(None, (new, typed.strip())))
