"""Replacing a lecture's PDF by a corrected one."""

from collections import Counter
from dataclasses import replace

from .members import Member
from .pdf import PdfPage, pages_in
from .pdf.relayout import old_and_new
from .revising.matching import Matching
from .revising.revision import Baseline, Revision
from .scene import Scene, Scenes, without_hidden


def pdf_in(scenes: Scenes, index: int, name: str = "") -> Member | None:
    """The PDF of that name, or else the chosen scene's, or else the one with the most pages."""
    pages = pages_in(without_hidden(scenes)) or pages_in(scenes)
    named = [page for page in pages if page.document.name == name]
    likely = named or pages_in(without_hidden(scenes[index : index + 1])) or pages
    return Counter(page.document for page in likely).most_common(1)[0][0] if likely else None


def replacing_pdf(old: Member, new: Member, scenes: Scenes) -> Revision:
    before, after = old_and_new(old, new, scenes)
    revision = Revision.between(Baseline(before), after)
    matches = revision.matching.matches
    # A PDF that is made without its notes takes none away.
    noted = (
        replace(page, notes=page.notes or before[matches[i].old].notes) if i in matches else page
        for i, page in enumerate(revision.new)
    )
    return _of_pages(before, tuple(noted), revision.matching)


def _of_pages(before: Scenes, after: Scenes, matching: Matching) -> Revision:
    """A lecture keeps no baseline for a PDF, so its scenes are known by their pages' numbers."""

    def place(scene: Scene) -> object:
        page = scene.content
        return (page.document.path, page.number) if isinstance(page, PdfPage) else None

    identities = {place(scene): scene.identity for scene in before}
    return Revision(Baseline(before), after, matching, lambda s: identities.get(place(s)))
