"""What each command does. Qt is imported only by those that draw, once it is known to start.

What reads and writes lectures is imported late too, since it would hold up every `run LAB`.
"""

import os
import sys
from argparse import Namespace
from collections.abc import Iterable
from contextlib import redirect_stdout
from dataclasses import replace
from pathlib import Path
from typing import Any

from lectern.engine import batch, labs
from lectern.engine.core.lab import Lab
from lectern.engine.core.lesson import AnyLesson
from lectern.engine.core.settings import Settings
from lectern.engine.core.stage import Stage
from lectern.engine.errors import LecternError
from lectern.engine.files.atomic import same_file
from lectern.engine.homework import code
from lectern.engine.homework.steps import at_step, title_of, working_of
from lectern.engine.homework.summary import summary
from lectern.engine.lecture.overlays import with_earlier_ink
from lectern.engine.lecture.own_scenes import check_runs, lesson_files, own_recordings
from lectern.engine.lecture.pages import Pages
from lectern.engine.lecture.recording import record
from lectern.engine.lecture.requests import report, scene_of
from lectern.engine.lecture.scene import LECTURE_SUFFIXES, SUFFIX, Scene, Scenes, without_hidden
from lectern.engine.lecture.scene_cache import SceneCache
from lectern.engine.own.loading import lab_of_file, load
from lectern.engine.own.source import Source, is_lesson_file
from lectern.gui.export.request import (
    IN_BATCHES,
    MARKDOWN,
    NOTEBOOK,
    PICTURED,
    Look,
    check_request,
    check_worksheet,
)
from lectern.gui.system.desktop import add_to_desktop
from lectern.gui.system.libraries import prepare_qt

LONG_LECTURE = 5000  # bytes; a shorter one is drawn before a helper process could start


def window(options: Namespace) -> int:
    if options.version:
        from lectern.gui.system.versions import own_version

        print("lectern", own_version())
        return 0
    _require_qt(display=True)
    from lectern.gui.app import launch

    return launch(*options.files, root=options.root)


def thumbnails(options: Namespace) -> int:
    _require_qt(display=False)
    from lectern.gui.editor.thumbnail_process import serve

    serve()
    return 0


def lessons(options: Namespace) -> int:
    if options.lesson or is_lesson_file(options.lab or ""):
        with redirect_stdout(sys.stderr):
            lab = _lab(options.lab)
            lines = summary(lab, batch.choose_lesson(lab, options.lesson, {}))
        print(*lines, sep="\n")
        return 0
    for name in [options.lab] if options.lab else labs.TITLES:
        for lesson in labs.lab(name).lessons:
            print(f"{name:8} {lesson.name:20} {lesson.title}: {lesson.point}")
    return 0


def desktop(options: Namespace) -> int:
    print("Added these. To undo it, delete them.", *add_to_desktop(), sep="\n")
    return 0


def run(options: Namespace) -> int:
    with redirect_stdout(sys.stderr):  # or what an own lesson prints would spoil the JSON
        numbers = _numbers(options)
    print(batch.as_json(numbers))
    return 0


def _numbers(options: Namespace) -> dict[str, Any]:
    if _names_a_lecture(options):
        if options.out:
            raise LecternError("`run` prints a lecture's numbers. To write a file, use `export`.")
        if options.step is not None:
            raise LecternError("`run --step` takes a lab, not a lecture. Leave out --step.")
        return {"scenes": report(_lecture(options))}
    lab, lesson, changes = _request(options)
    output = batch.output_for(lesson, options.out) if options.out else None
    settings = lab.settings(lesson, changes)
    demo = lesson(settings, lesson.prepare(settings))
    _print_notices(demo)
    step = (
        {}
        if options.step is None
        else _step_report(Stage.open(lab, lesson, vars(settings)), options)
    )
    state, progress = batch.run_with_progress(demo, options.iterations)
    if output:
        batch.save(output, demo, state, options.out)
    return batch.report(demo, state, progress) | step


def export(options: Namespace) -> int:
    if options.worksheet or options.key:
        return _worksheet(options)
    look = Look(options.theme, options.size, options.panel, options.handout)
    check_request(options.out, look, options.notes, options.step)
    suffix = options.out.suffix.lower()
    if suffix in PICTURED:
        _require_qt(display=False)
    if suffix not in IN_BATCHES or _lecture_size(options) < LONG_LECTURE:
        return _export(options, look)
    from lectern.gui.export.parallel import helper_started_early, tune_interpreter

    tune_interpreter()
    with helper_started_early("lectern.gui.export.command"):
        return _export(options, look)


def _export(options: Namespace, look: Look) -> int:
    from lectern.engine.homework import notebook
    from lectern.engine.lecture.file import for_students, without_ink, without_notes, write_lecture

    cache, suffix = SceneCache(), options.out.suffix.lower()
    if _names_a_lecture(options):
        scenes = _lecture(options)
    else:
        unchosen = suffix == NOTEBOOK and options.step is None
        most = notebook.CANDIDATES if unchosen else options.step
        scenes = (scene_of(*_request(options), options.iterations, cache, most),)
        assert scenes[0].recording
        stage = cache.stage(scenes[0].recording)
        _print_notices(stage.demo)
        if stage.lab.is_own and (mistake := stage.runs[-1].failure):
            raise LecternError(mistake)
    scenes = scenes if options.notes else without_notes(scenes)
    scenes = without_ink(scenes) if options.no_ink else scenes
    if scenes and not (options.notes or without_hidden(scenes)):
        raise LecternError("Every scene of this lecture is hidden. Show one, and export again.")
    if _names_a_lecture(options):
        check_runs(without_hidden(scenes))
    pages = Pages(with_earlier_ink(without_hidden(scenes)), cache, options.step)
    if suffix == NOTEBOOK:
        for problem in notebook.write_notebook(pages, options.out):
            print(problem, file=sys.stderr)
        return 0
    if suffix == MARKDOWN:
        from lectern.engine.lecture.to_markdown.lecture import write_markdown

        for loss in write_markdown(scenes, options.out, options.notes):
            print(loss, file=sys.stderr)
        return 0
    if suffix == SUFFIX:
        write_lecture(scenes if options.notes else for_students(scenes), options.out, exported=True)
        return 0
    from lectern.gui.export import command

    command.export(pages, options.out, look)
    command.print_problems(scenes)
    return 0


def _worksheet(options: Namespace) -> int:
    from lectern.engine.homework.sheets import sheets

    check_worksheet(options.out, vars(options))
    seed = None
    if not _names_a_lecture(options):
        stage = at_step(Stage.open(*_request(options)), options.step or 0)
        scenes: Scenes = (Scene(record(stage)),)
    elif options.step is not None:
        raise LecternError("A lecture has a question for each of its demos. Leave out --step.")
    else:
        if "seed" in (settings := {key.lower(): each for key, each in options.set}):
            seed = Settings().changed({"seed": settings.pop("seed")}).seed
            options.set = list(settings.items())
        scenes = _lecture(options)
    questions = sheets(scenes, SceneCache(), seed)
    _require_qt(display=False)
    from lectern.gui.export.worksheets.files import write_sheets

    write_sheets(questions, options.out, options.key)
    return 0


def _step_report(stage: Stage, options: Namespace) -> dict[str, Any]:
    for each in stage.runs:
        each.ignores_stop = options.iterations is not None
    stage = at_step(stage, options.step)
    numbers = working_of(stage).numbers
    for name in code.too_large(numbers):
        print(code.left_out(name, numbers[name]), file=sys.stderr)
    return {"step": {"title": title_of(stage), "numbers": code.for_json(numbers)}}


def _require_qt(display: bool) -> None:
    if problem := prepare_qt(display):
        raise LecternError(problem)


def _names_a_lecture(options: Namespace) -> bool:
    return bool(options.lab == "-" or options.lab.lower().endswith(LECTURE_SUFFIXES))


def _lecture_size(options: Namespace) -> int:
    """In bytes, or 0 if no lecture's file is named."""
    if options.lab == "-":
        return os.fstat(sys.stdin.fileno()).st_size
    path = Path(options.lab)
    return path.stat().st_size if _names_a_lecture(options) and path.is_file() else 0


def _lecture(options: Namespace) -> Scenes:
    from lectern.engine.lecture.file import read_from, read_lecture
    from lectern.engine.lecture.pdf.page import checked_layout
    from lectern.engine.lecture.questions import Answers, answering
    from lectern.engine.lecture.slide import TextSlide

    settings = {key.lower(): each for key, each in options.set}
    notes = checked_layout(settings.pop("notes")) if "notes" in settings else None
    if options.lesson or options.data or settings or options.iterations is not None:
        raise LecternError("A lecture holds its own settings. Leave out the lab's options.")
    if options.lab == "-":  # as the window passes one, in a file that has no name
        scenes = read_from(sys.stdin.buffer, "The input")
        _protect(options, (), scenes)
        return scenes
    _protect(options, [options.lab])  # what can be told before a long read
    with answering(Answers(notes=notes, root=options.root)):
        opened = read_lecture(Path(options.lab))
        if _load_own_lessons(opened.scenes, options.trust) and opened.manuscript:
            manuscript = opened.manuscript.reread()  # now its settings can be checked
            opened = replace(opened, scenes=manuscript.scenes, manuscript=manuscript)
    named = opened.manuscript.folder.stamps if opened.manuscript else ()
    _protect(options, named, opened.scenes)
    for problem in opened.manuscript.problems if opened.manuscript else ():
        print(problem, file=sys.stderr)
    for number, scene in enumerate(opened.scenes, 1):
        if isinstance(scene.still, TextSlide) and scene.still.mistake:
            print(f"Scene {number}, {scene.name}: {scene.still.mistake}", file=sys.stderr)
    return opened.scenes


def _load_own_lessons(scenes: Scenes, trusted: bool) -> bool:
    """Returns whether any was loaded. Without trust, each such scene must hold its own slides."""
    files = [file for file in lesson_files(scenes) if trusted and file.path.exists()]
    for file in files:
        file.lab = load(Source.read(file.path), file)
    for recording in own_recordings(without_hidden(scenes)):
        if not (trusted or recording.slides):
            what = f"This lecture would run the code in {recording.lab}"
            raise LecternError(f"{what}. If you trust that file, add --trust.")
    return bool(files)


def _lab(name: str) -> Lab:
    return lab_of_file(Path(name)) if is_lesson_file(name) else labs.lab(name)


def _request(options: Namespace) -> tuple[Lab, type[AnyLesson], dict[str, Any]]:
    lab = _lab(options.lab)
    changes = lab.spelt(dict(options.set))
    if named := [*options.data, *(each for key, each in options.set if key.lower() == "source")]:
        changes["source"] = named[0] if len(named) == 1 else named
    files = (value for value in (*changes.values(), *named) if isinstance(value, str))
    _protect(options, files)
    if named and not options.lesson:
        changes = dict(lab.with_source(changes))
    return lab, batch.choose_lesson(lab, options.lesson, changes), changes


def _protect(options: Namespace, inputs: Iterable[Path | str], scenes: Scenes = ()) -> None:
    """Refuse an --out that would destroy an input, a lecture's source or the lecturer's work."""
    if "force" not in options:  # the command is `run`, which never writes a lecture
        if options.out and any(same_file(each, options.out) for each in inputs):
            raise LecternError(f"{options.out.name} is this run's input. Give --out another name.")
    elif not options.force:
        from lectern.engine.lecture.overwriting import Protected, protect_from_overwrite

        try:
            protect_from_overwrite(options.out, scenes, inputs, options.notes)
        except Protected as protected:
            raise LecternError(f"{protected} Give --out another name, or add --force.") from None


def _print_notices(demo: AnyLesson) -> None:
    for notice in (*demo.file_notices, *demo.notices):
        print(notice, file=sys.stderr)
