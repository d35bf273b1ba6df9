"""Replacing a lecture's PDF by a corrected one, or showing another part of its pages."""

from collections import Counter
from dataclasses import replace

from ..errors import LecternError
from .members import Member
from .pdf import DOUBLE_WIDTH, PdfPage, opened, scenes_of
from .revising.matching import Match, Matching
from .revising.revision import Baseline, Revision
from .scene import Scene, Scenes, without_hidden


def pdf_in(scenes: Scenes, index: int, name: str = "") -> Member | None:
    """The one of that name, or else the chosen scene's, or else the one with the most pages."""
    pages = _pages(without_hidden(scenes)) or _pages(scenes)
    named = [page for page in pages if page.document.name == name]
    likely = named or _pages(without_hidden(scenes[index : index + 1])) or pages
    return Counter(page.document for page in likely).most_common(1)[0][0] if likely else None


def replacing_pdf(old: Member, new: Member, scenes: Scenes) -> Revision:
    part = _part_of(old, scenes)
    before = scenes_of(old, part)
    revision = Revision.between(Baseline(before), scenes_of(new, part))
    matches = revision.matching.matches
    # A PDF that is made without its notes takes none away.
    noted = (
        replace(page, notes=page.notes or before[matches[i].old].notes) if i in matches else page
        for i, page in enumerate(revision.new)
    )
    return _of_pages(before, tuple(noted), revision.matching)


def showing_part(document: Member, part: str, scenes: Scenes) -> Revision:
    """Another part of each double-width page."""
    if all(page.part == "whole" for page in _pages(scenes_of(document))):
        raise LecternError(f"{document.name} has no double-width pages.")
    before, after = scenes_of(document, _part_of(document, scenes)), scenes_of(document, part)
    old = {page.number: j for j, page in enumerate(_pages(before))}
    matches = {
        i: Match(old[page.number], sure=True, changed=False)
        for i, page in enumerate(_pages(after))
        if page.number in old
    }
    return _of_pages(before, after, Matching(matches, {}))


def _of_pages(before: Scenes, after: Scenes, matching: Matching) -> Revision:
    """A lecture keeps no baseline for a PDF, so its scenes are known by their pages' numbers."""

    def place(scene: Scene) -> object:
        page = scene.content
        return (page.document.path, page.number) if isinstance(page, PdfPage) else None

    identities = {place(scene): scene.identity for scene in before}
    return Revision(Baseline(before), after, matching, lambda s: identities.get(place(s)))


def _pages(scenes: Scenes) -> list[PdfPage]:
    return [scene.content for scene in scenes if isinstance(scene.content, PdfPage)]


def _part_of(document: Member, scenes: Scenes) -> str:
    """What the class sees of its double-width pages."""
    own = (page for page in _pages(scenes) if page.document.path == document.path)
    with opened(document) as pdf:
        return next((page.part for page in own if pdf.aspect(page.number) > DOUBLE_WIDTH), "left")
