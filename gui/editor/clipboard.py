"""Scenes on the system's clipboard, for this lecture or one in another window."""

import io
import uuid
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QByteArray, QMimeData, QStringListModel
from PySide6.QtGui import QGuiApplication

from lectern.engine.lecture.file import read_from, write_to
from lectern.engine.lecture.own_scenes import with_slides
from lectern.engine.lecture.scene import Scenes, without_hidden
from lectern.gui.engine_link import EngineLink

SCENES = "application/x-lectern-scenes"  # a lecture in a file's format, notes and all
TOKEN = "application/x-lectern-copy"  # which tells this window its own copy


class SceneClipboard:
    """Other programs get only the titles that the class sees."""

    def __init__(self, link: EngineLink) -> None:
        self._link = link
        self._token, self._copied = b"", Scenes()

    @property
    def has_scenes(self) -> bool:
        return bool(_clipboard_bytes(TOKEN))

    def copy(self, scenes: Scenes) -> None:
        """They can be pasted here at once, and in another window once they have been packed."""
        self._token, self._copied = uuid.uuid4().bytes, scenes
        self._offer(b"")
        self._link.submit(partial(_packed, scenes), partial(self._complete, self._token))

    def paste(self, into: Callable[[Scenes], object]) -> None:
        if _clipboard_bytes(TOKEN) == self._token:
            into(self._copied)
        elif packed := _clipboard_bytes(SCENES):
            self._link.submit(partial(_unpacked, packed), into)
        else:
            self._link.report("The other window is still copying its scenes. Paste again.")

    def _complete(self, token: bytes, packed: bytes) -> None:
        if _clipboard_bytes(TOKEN) == token:  # or else something newer has been copied
            self._offer(packed)

    def _offer(self, packed: bytes) -> None:
        data = _empty_mime_data()
        data.setText("\n".join(scene.name for scene in without_hidden(self._copied)))
        data.setData(TOKEN, QByteArray(self._token))
        data.setData(SCENES, QByteArray(packed))
        QGuiApplication.clipboard().setMimeData(data)


def _empty_mime_data() -> QMimeData:
    """Made by Qt, since one made by Python crashes a clipboard that outlives Python."""
    model = QStringListModel([""])
    data = model.mimeData([model.index(0)])
    data.clear()
    return data


def _clipboard_bytes(kind: str) -> bytes:
    data = QGuiApplication.clipboard().mimeData()
    return bytes(data.data(kind).data()) if data and data.hasFormat(kind) else b""


def _packed(scenes: Scenes) -> bytes:
    """An own lesson goes with its slides, so that it plays where its code is not."""
    write_to(file := io.BytesIO(), tuple(map(with_slides, scenes)))
    return file.getvalue()


def _unpacked(packed: bytes) -> Scenes:
    return read_from(io.BytesIO(packed), "What was copied")
