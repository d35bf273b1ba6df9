import errno
import os
import platform
import stat
import struct
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from lectern.engine.errors import LecternError
from lectern.engine.files import drafts
from lectern.engine.files.atomic import replacing

ROOT = Path(__file__).parents[3]
ACL = "system.posix_acl_access"
WRITER = """
import sys, pathlib, tests
from lectern.engine.files.atomic import replacing
with replacing(pathlib.Path(sys.argv[1])) as draft:
    draft.write_text("theirs")
    print(flush=True)
    input()
"""
posix = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no modes or groups")


@pytest.fixture
def target(tmp_path):
    (tmp_path / "kept.txt").write_text("old")
    return tmp_path / "kept.txt"


@pytest.fixture
def other_group(target):
    groups = {4321} if os.geteuid() == 0 else set(os.getgroups()) - {target.stat().st_gid}
    if not groups:
        pytest.skip("this user is in one group only")
    os.chown(target, -1, min(groups))
    return min(groups)


@pytest.fixture
def writer(target):
    """Another process, which is half way through writing the target until it is sent a line."""
    command, pipe = [sys.executable, "-c", WRITER, str(target)], subprocess.PIPE
    with subprocess.Popen(command, cwd=ROOT, stdin=pipe, stdout=pipe) as process:
        assert process.stdout.readline()
        yield process
        process.kill()


def write(path, text="new", **options):
    with replacing(path, **options) as draft:
        draft.write_text(text)


def beside(target):
    return [each for each in target.parent.iterdir() if each != target]


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def failing(code):
    def fail(*_, **__):
        raise OSError(code, os.strerror(code))

    return fail


def set_attribute(path, name, value):
    try:
        os.setxattr(path, name, value)
    except (AttributeError, OSError):
        pytest.skip(f"this drive has no {name}")


def acl_that_lets_in(user):
    """As Linux stores it: the owner, this user, the group, the mask and the others."""
    entries = (1, 6, -1), (2, 4, user), (4, 0, -1), (16, 4, -1), (32, 0, -1)
    return struct.pack("<I", 2) + b"".join(struct.pack("<HHi", *each) for each in entries)


def test_the_draft_has_the_targets_suffix_and_takes_its_place_only_at_the_end(target):
    with replacing(target) as draft:
        draft.write_text("new")
        assert (draft.suffix, target.read_text()) == (".txt", "old")
    assert (target.read_text(), beside(target)) == ("new", [])


def test_a_full_disk_leaves_the_old_file_and_nothing_else(target):
    with pytest.raises(LecternError, match=r"kept\.txt: No space"), replacing(target) as draft:
        draft.write_text("half")
        raise OSError(errno.ENOSPC, "No space left on device")
    assert (target.read_text(), beside(target)) == ("old", [])


def test_a_write_that_fails_only_when_flushed_leaves_the_old_file(target, monkeypatch):
    monkeypatch.setattr(os, "fsync", failing(errno.EIO))
    with pytest.raises(LecternError, match=r"Cannot write kept\.txt"):
        write(target)
    assert (target.read_text(), beside(target)) == ("old", [])


def test_the_check_sees_a_change_made_while_writing_and_calls_it_off(target):
    def unchanged():
        if target.read_text() != "old":
            raise LecternError("It has changed.")

    with pytest.raises(LecternError, match=r"^It has"), replacing(target, unchanged) as draft:
        draft.write_text("new")
        target.write_text("theirs")
    assert (target.read_text(), beside(target)) == ("theirs", [])
    target.write_text("old")
    write(target, check=unchanged)
    assert target.read_text() == "new"


@pytest.mark.parametrize(("name", "cause"), [("none/new.txt", "Cannot write"), (".", "ordinary")])
def test_a_place_that_cannot_be_written_is_refused(tmp_path, name, cause):
    with pytest.raises(LecternError, match=cause):
        write(tmp_path / name)
    assert list(tmp_path.iterdir()) == []


@posix
def test_a_link_is_written_through(target):
    link = target.with_name("link.txt")
    link.symlink_to(target)
    write(link)
    assert (link.is_symlink(), target.read_text()) == (True, "new")


def test_a_new_file_is_as_open_as_any_other(target):
    write(target.with_name("new.txt"))
    assert mode(target.with_name("new.txt")) == mode(target)


@posix
@pytest.mark.parametrize("kept", [0o600, 0o664, 0o750])
def test_the_mode_and_group_are_kept(target, other_group, kept):
    target.chmod(kept)
    write(target)
    assert (mode(target), target.stat().st_gid) == (kept, other_group)


@posix
def test_the_owner_is_kept_where_that_is_allowed(target):
    if os.geteuid():
        pytest.skip("only root may give a file away")
    os.chown(target, 4321, -1)
    write(target)
    assert target.stat().st_uid == 4321


@posix
@pytest.mark.parametrize(("before", "after"), [(0o660, 0o600), (0o664, 0o644)])
def test_a_group_that_cannot_be_kept_passes_its_rights_to_no_other(
    target, other_group, monkeypatch, before, after
):
    target.chmod(before)
    monkeypatch.setattr(os, "chown", failing(errno.EPERM))
    write(target)
    assert mode(target) == after


@pytest.mark.parametrize(("name", "value"), [("user.tag", b"week 3"), (ACL, acl_that_lets_in(77))])
def test_attributes_are_kept(target, name, value):
    set_attribute(target, name, value)
    write(target)
    assert os.getxattr(target, name) == value


def test_a_folders_default_acl_reaches_new_files_only(target):
    set_attribute(target.parent, "system.posix_acl_default", acl_that_lets_in(77))
    write(target)
    write(target.with_name("new.txt"))
    assert ACL not in os.listxattr(target)
    assert ACL in os.listxattr(target.with_name("new.txt"))


@posix
def test_nobody_else_can_reach_a_draft(target):
    with replacing(target) as draft:
        assert mode(draft.parent) & 0o077 == 0


@posix
@pytest.mark.parametrize("code", [errno.ENOTSUP, errno.ENOSYS, errno.EPERM])
def test_a_network_drive_saves_again_and_again_and_stays_private(target, monkeypatch, code):
    target.chmod(0o600)
    for name in ("chmod", "chown", "listxattr", "setxattr", "removexattr"):
        monkeypatch.setattr(os, name, failing(code), raising=False)
    monkeypatch.setattr(os, "fsync", failing(errno.EINVAL))
    monkeypatch.setattr("fcntl.flock", failing(errno.ENOLCK))
    for text in "abc":
        write(target, text)
        assert (target.read_text(), mode(target), beside(target)) == (text, 0o600, [])


def test_a_draft_may_itself_be_replaced_as_an_export_does(target):
    before = mode(target)
    with replacing(target) as draft:
        write(draft)
    assert (target.read_text(), mode(target), beside(target)) == ("new", before, [])


def test_what_a_killed_writer_left_goes_at_the_next_write_in_its_folder(target, writer):
    writer.kill()
    writer.wait()
    assert (target.read_text(), len(beside(target))) == ("old", 1)
    write(target.with_name("other.txt"))
    assert beside(target) == [target.with_name("other.txt")]


def test_a_live_writer_is_left_alone_however_slow(target, writer, monkeypatch):
    monkeypatch.setattr(drafts, "ABANDONED_SECONDS", -1)
    write(target)
    writer.communicate(b"\n")
    assert (writer.returncode, target.read_text(), beside(target)) == (0, "theirs", [])


def test_writers_in_one_process_leave_each_other_alone(tmp_path):
    paths = [tmp_path / f"{number}.txt" for number in range(200)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(write, paths))
    assert sorted(tmp_path.iterdir()) == sorted(paths)


def test_another_computers_draft_goes_only_when_long_untouched(target, writer, monkeypatch):
    writer.kill()  # as its lock looks from here, whether it lives or not
    writer.wait()
    monkeypatch.setattr(platform, "node", lambda: "another computer")
    users_own = target.with_name(".lectern-archives")
    users_own.mkdir()
    write(target)
    assert len(beside(target)) == 2
    long_ago = time.time() - drafts.ABANDONED_SECONDS - 60
    for each in target.parent.rglob("*"):
        os.utime(each, (long_ago, long_ago))
    write(target)
    assert beside(target) == [users_own]
