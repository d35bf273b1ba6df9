"""A PDF's pages give way to others, and what the lecturer has added stays with its page."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import Self

from ..errors import LecternError
from ..text.numbers import count
from .members import Member
from .pdf import DOUBLE_WIDTH, PdfPage, opened, scenes_of
from .scene import Scene, Scenes

Row = tuple[int | None, list[Scene]]  # a new page's index; its scene, and the demos that follow it


def pdf_in(scenes: Scenes, index: int, name: str = "") -> Member | None:
    """The one of that name, or else the chosen scene's, or else the one with the most pages."""
    pages = _pages(scenes)
    named = [page for page in pages if page.document.name == name]
    likely = named or _pages(scenes[index : index + 1]) or pages
    return Counter(page.document for page in likely).most_common(1)[0][0] if likely else None


@dataclass(frozen=True)
class Correction:
    """Slow to make, and quick to apply to the scenes as they are by then."""

    old: Scenes  # every page, whether or not the lecture has it
    new: Scenes
    pairs: Mapping[int, int]  # the index of a new page, and that of the old one which it was

    @classmethod
    def between(cls, old: Member, new: Member, scenes: Scenes) -> Self:
        from .likeness import matched

        part = _part_of(old, scenes)
        before, after = scenes_of(old, part), scenes_of(new, part)
        pairs = matched(_pages(before), _pages(after))
        # A PDF that is made without its notes takes none away.
        noted = (
            replace(page, notes=page.notes or before[pairs[i]].notes) if i in pairs else page
            for i, page in enumerate(after)
        )
        return cls(before, tuple(noted), pairs)

    @classmethod
    def showing(cls, document: Member, part: str, scenes: Scenes) -> Self:
        """Another part of each double-width page."""
        if all(page.part == "whole" for page in _pages(scenes_of(document))):
            raise LecternError(f"{document.name} has no double-width pages.")
        before, after = scenes_of(document, _part_of(document, scenes)), scenes_of(document, part)
        return cls(before, after, {i: i for i in range(len(after))})

    def applied(self, scenes: Scenes) -> Scenes:
        """Pages that the lecturer has deleted stay out, and those that they have moved stay put."""
        if all(self._was(scene) is None for scene in scenes):
            raise LecternError("The lecture no longer has that PDF.")
        becomes = {old: new for new, old in self.pairs.items()}
        rows: list[Row] = [(None, [])]
        inked, strays = [], []
        for scene in scenes:
            if (old := self._was(scene)) is None:
                rows[-1][1].append(scene)
            elif (new := becomes.get(old)) is not None:
                rows.append((new, [_corrected(scene, self.old[old], self.new[new])]))
            elif scene.ink:
                inked.append(scene)
            elif words := _joined(scene.title, scene.subtitle, scene.notes):
                before = rows[-1][1][-1].identity if rows[-1][1] else None
                strays.append((before, f"From the removed page “{scene.content.name}”:\n{words}"))
        result = [*(scene for _, row in self._reordered(rows) for scene in row), *inked]
        if not result:
            raise LecternError("The new PDF has only pages that you have deleted from the lecture.")
        for before, words in strays:
            at = next((i for i, scene in enumerate(result) if scene.identity is before), 0)
            result[at] = replace(result[at], notes=_joined(result[at].notes, words))
        return tuple(result)

    def summary(self, scenes: Scenes) -> str:
        kept = {None, *self.pairs.values()}
        gone = [scene for scene in scenes if self._was(scene) not in kept]
        told = f"{count(len(self.new) - len(self.pairs), 'page')} added, {len(gone)} removed."
        if any(not each.ink and (each.title or each.subtitle or each.notes) for each in gone):
            told += " A removed page's notes are in those of the scene beside it."
        if any(each.ink for each in gone):
            told += " A removed page with ink is kept at the end of the lecture."
        return told

    def _was(self, scene: Scene) -> int | None:
        page, (first,) = scene.content, _pages(self.old[:1])
        if isinstance(page, PdfPage) and page.document.path == first.document.path:
            return page.number - 1 if page.number <= len(self.old) else None
        return None

    def _reordered(self, rows: list[Row]) -> list[Row]:
        """A page that is new, or has moved in the PDF, goes after the one before it there."""
        order = sorted(self.pairs, key=self.pairs.__getitem__)
        runs = SequenceMatcher(None, order, sorted(order), autojunk=False).get_matching_blocks()
        steady = {new for start, _, size in runs for new in order[start : start + size]}
        result, at = [row for row in rows if row[0] is None or row[0] in steady], 1
        for new, page in enumerate(self.new):
            if new in steady:
                at = next((i + 1 for i, row in enumerate(result) if row[0] == new), at)
            else:
                own = [r for r in rows if r[0] == new] if new in self.pairs else [(new, [page])]
                result[at:at], at = own, at + len(own)
        return result


def _pages(scenes: Scenes) -> list[PdfPage]:
    return [scene.content for scene in scenes if isinstance(scene.content, PdfPage)]


def _part_of(document: Member, scenes: Scenes) -> str:
    """What the class sees of its double-width pages."""
    own = (page for page in _pages(scenes) if page.document.path == document.path)
    with opened(document) as pdf:
        return next((page.part for page in own if pdf.aspect(page.number) > DOUBLE_WIDTH), "left")


def _corrected(scene: Scene, old: Scene, new: Scene) -> Scene:
    """The PDF's notes are replaced, but not what the lecturer has typed."""
    notes, theirs = f"\n{scene.notes}\n", f"\n{old.notes}\n"
    if old.notes == new.notes:
        notes = scene.notes
    elif old.notes and theirs in notes:
        notes = notes.replace(theirs, f"\n{new.notes}\n", 1).strip("\n")
    else:
        notes = _joined(scene.notes, new.notes)
    return replace(scene, content=new.content, notes=notes)


def _joined(*paragraphs: str) -> str:
    return "\n\n".join(filter(None, paragraphs))
