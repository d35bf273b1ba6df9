"""The lecture editor, put together: the strip of scenes, and the panes that it opens with it.

┌───────┬──────────────────┬───────────────────────┐
│       │ a demo's         │       the slide       │
│ strip │ settings, or a   ├───────────────────────┤
│       │ slide's Markdown │ notes, title and pace │
└───────┴──────────────────┴───────────────────────┘
"""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QLayout, QWidget

from lectern.engine.lecture.catalogue import Offer, catalogue
from lectern.engine.lecture.model import LectureModel
from lectern.engine.lecture.scene import Scenes
from lectern.gui.drawing.theme import Theme
from lectern.gui.editor.arranger import Arranger
from lectern.gui.editor.gallery import Gallery
from lectern.gui.editor.overview import Overview
from lectern.gui.editor.panes import Splitter
from lectern.gui.editor.problem_list import ProblemList
from lectern.gui.editor.scene_form import SceneForm
from lectern.gui.editor.scene_view import SceneView
from lectern.gui.editor.search_field import SceneSearch
from lectern.gui.editor.slide_editor import SlideEditor
from lectern.gui.editor.thumbnails import Thumbnails
from lectern.gui.editor.tiles import TileLayout
from lectern.gui.engine_link import EngineLink
from lectern.gui.lecture.clicker import Clicker
from lectern.gui.player import Player
from lectern.gui.widgets.basics import Button, described, order_tabs, stack


class LectureEditor(QFrame):
    """The strip with its buttons. It also owns the other panes, which `around` lays out."""

    toggled = Signal(bool)

    def __init__(
        self,
        player: Player,
        clicker: Clicker,
        link: EngineLink,
        enlarged: Callable[[], int | None],
    ) -> None:
        """`link` is a thread for searching, and for reading images and the clipboard."""
        super().__init__()
        self.setObjectName("strip")
        self._player, self._lecture, self._clicker = player, player.lecture, clicker
        self._link, self._enlarged = link, enlarged
        self._listed: Scenes = ()
        self._editable = True
        self.thumbnails = Thumbnails(self._lecture)
        scenes = SceneView(self._lecture, self.thumbnails, TileLayout(260, beside=True))
        self.list = described(scenes, "Scenes", "The lecture, in order. Click to go there.")
        self.list.if_empty = "Add a slide or a demo. Add scene captures what is on screen."
        self.search = SceneSearch(self.list, self._lecture, link)
        self.overview = Overview(self._lecture, clicker, self.thumbnails, link)
        self.arranger = Arranger(player, clicker, link, self.list, self.overview.list)
        self.form = SceneForm(player, enlarged)
        self.editor = SlideEditor(player, link)
        self.problems = ProblemList(self._lecture)
        self.setLayout(stack(self._buttons(), self.list, gap=8))
        self.list.visited.connect(clicker.go)
        self.list.opened.connect(clicker.go)
        self.list.doubleClicked.connect(self._edit)
        self.list.edit_wanted.connect(self._edit)
        self.overview.closed.connect(lambda: self.list.select(self._shared(self.overview.list)))
        self.form.privacy_changed.connect(self._show_panes)
        clicker.changed.connect(self._follow)
        self.hide()

    def around(self, sidebar: QWidget, slide: QLayout) -> QWidget:
        """Its panes, laid out with the settings and the slide."""
        self._details = Splitter("words", self.editor, self.form, 350)
        under = Splitter("notes", self._details, _holding(slide), 250, across=False)
        self._beside = Splitter("source", self.editor, under, 480)
        right = _holding(stack(sidebar, self._beside, across=True, gap=0, grows=self._beside))
        whole = Splitter("strip", self, right, 340)
        self._splits = self._details, under, self._beside, whole
        self._show_panes()
        return whole

    def restyle(self, theme: Theme, scale: float) -> None:
        self.thumbnails.set_theme(theme.name)
        self.editor.set_theme(theme)
        for view in (self.list, self.overview.list):
            view.restyle(theme, scale)
        for split in self._splits:
            split.set_scale(scale)

    def set_open(self, opened: bool) -> None:
        self.setVisible(opened)
        self._show_panes()
        self.toggled.emit(opened)

    def toggle(self) -> None:
        self.set_open(self.isHidden())

    def set_editable(self, editable: bool) -> None:
        """Editing is off while one lecture gives way to another."""
        self._editable = editable
        if not editable:
            self.window().setFocus()  # or Qt would pass the keyboard to the next field
        for part in (self, self.editor, self.overview):
            part.setEnabled(editable)
        self._show_panes()

    def focus_list(self) -> None:
        if not self._clicker.presenting:
            self.overview.dismiss()
            self.set_open(True)
            self.list.enter()

    def focus_search(self) -> None:
        if self.overview.isHidden():
            self.focus_list()
        search = self.search if self.overview.isHidden() else self.overview.search
        if search.isVisible():
            search.setFocus()
            search.selectAll()

    def toggle_overview(self, public: bool = False) -> None:
        if not self.overview.dismiss():
            self.overview.open(public=public)
            self._show_panes()
            self.overview.list.select(self._shared(self.list))

    def add(self) -> None:
        self._player.amend(partial(LectureModel.add, enlarged=self._enlarged()))

    def add_slide(self) -> None:
        self.overview.dismiss()
        self.editor.add()

    def add_demo(self) -> None:
        self._link.submit(catalogue, self._open_gallery, key="gallery")

    def _open_gallery(self, offers: Sequence[Offer]) -> None:
        if self._clicker.presenting or self.window().findChild(Gallery):
            return
        gallery = Gallery(self.window(), offers, self.thumbnails)
        gallery.list.restyle(self.list.theme, self.list.scale)

        def add() -> None:
            demo = gallery.chosen.lab, gallery.chosen.lesson, self._player.habits
            self._player.amend(
                lambda model: model.add_demo(*demo), lambda _: self._clicker.arrived.emit()
            )

        gallery.accepted.connect(add)
        gallery.finished.connect(gallery.deleteLater)
        gallery.open()

    def _buttons(self) -> QLayout:
        add = Button("Add scene", "Capture what is on screen (Ctrl+Return)", self.add, "primary")
        undo = Button("Undo", "Undo the last change (Ctrl+Z)", self._player.undo)
        slide = Button("Add slide", "A slide of text (Ctrl+Shift+N)", self.add_slide)
        demo = Button("Add demo", "Choose from the gallery (Ctrl+Shift+D)", self.add_demo)
        overview = Button("All", "", self.toggle_overview)
        described(overview, "Overview", "The whole lecture at a glance (O)")
        rows = stack(
            stack(add, undo, across=True, grows=add),
            stack(slide, demo, across=True),
            stack(self.search, overview, across=True, grows=self.search),
        )
        rows.setContentsMargins(4, 0, 10, 0)
        return rows

    def _shared(self, view: SceneView) -> frozenset[object]:
        """The selection that goes with you between the strip and the overview."""
        return frozenset() if self._clicker.presenting else view.selected

    def _edit(self) -> None:
        (self.editor.text if self.editor.isVisible() else self.form.title).setFocus()

    def _follow(self) -> None:
        scenes, scene = self._lecture.scenes, self._lecture.status.scene
        if scene and scene.still:  # the settings have the side, so words beside a demo go under it
            split = self._details if scene.recording else self._beside
            if split.indexOf(self.editor) < 0:
                split.take_pane()
                order_tabs(self.window())
        if scenes is not self._listed:
            self._listed = scenes
            self.set_open(not self._clicker.presenting)  # a change must not go unseen

    def _show_panes(self) -> None:
        opened, in_private = not self.isHidden(), self.form.in_private
        self._details.setVisible(opened)
        self.form.setEnabled(self._editable and bool(self._lecture.scenes))
        self.editor.set_open(opened, in_private)
        self.problems.set_open(opened and in_private and not self._clicker.presenting)
        self.list.veil_hidden(not in_private)
        self.overview.list.veil_hidden(not (in_private or self._clicker.presenting))


def _holding(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget
