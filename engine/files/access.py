"""Who may use a file, carried over to the file that replaces it, as far as the drive allows."""

import ctypes
import os
import stat
import sys
from contextlib import suppress
from pathlib import Path


def create_like(old: Path, new: Path) -> None:
    """Create `new` empty, and no more open than `old`: some drives cannot change a mode later."""
    with suppress(FileNotFoundError):
        new.touch(old.stat().st_mode & 0o777 | 0o600)
        if sys.platform == "win32":  # elsewhere the draft's folder keeps others out
            copy_access(old, new)


if sys.platform == "win32":

    def copy_access(old: Path, new: Path) -> None:
        security, acl, size = ctypes.windll.advapi32, 4, ctypes.c_ulong()  # 4: the DACL
        security.GetFileSecurityW(str(old), acl, None, 0, ctypes.byref(size))
        found = ctypes.create_string_buffer(size.value)
        if security.GetFileSecurityW(str(old), acl, found, size, ctypes.byref(size)):
            security.SetFileSecurityW(str(new), acl, found)

else:

    def copy_access(old: Path, new: Path) -> None:
        try:
            was = old.stat()
        except FileNotFoundError:
            return
        # Apart, because anyone may keep a group that they are in, but only root an owner.
        for owner, group in ((-1, was.st_gid), (was.st_uid, -1)):
            with suppress(OSError):
                os.chown(new, owner, group)
        with suppress(OSError):
            _copy_attributes(old, new)
        mode = stat.S_IMODE(was.st_mode)
        if new.stat().st_gid != was.st_gid:  # another group gets only what everyone had
            mode &= ~stat.S_IRWXG | (mode & stat.S_IRWXO) << 3
        with suppress(OSError):
            new.chmod(mode)

    def _copy_attributes(old: Path, new: Path) -> None:
        """The ACL, and extended attributes such as a file manager's tags."""
        if sys.platform == "darwin":
            both = 1 | 4  # COPYFILE_ACL | COPYFILE_XATTR
            ctypes.CDLL(None).copyfile(bytes(old), bytes(new), None, both)
        elif sys.platform == "linux":
            with suppress(OSError):  # the folder's default ACL may let in more than the file's did
                os.removexattr(new, "system.posix_acl_access")
            for name in os.listxattr(old):
                with suppress(OSError):
                    os.setxattr(new, name, os.getxattr(old, name))
