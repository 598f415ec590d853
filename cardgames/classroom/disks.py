"""Whether a file lies on another computer's disk."""

import os
import re
from pathlib import Path

import psutil

_NETWORK_FILE_SYSTEMS = re.compile(
    r"nfs\d?|cifs|smb\w*|afpfs|afs|ceph|9p|vboxsf|virtiofs|webdav|fuse(\.(davfs2?|glusterfs|gvfsd-fuse|rclone|sshfs))?"
)


def is_on_a_network(path: Path) -> bool:
    path = Path(os.path.realpath(path))  # On Windows this also turns a mapped drive into \\server\share.
    mounts = {Path(each.mountpoint): each.fstype for each in psutil.disk_partitions(all=True)}
    kind = next((mounts[folder] for folder in path.parents if folder in mounts), "")
    return path.drive.startswith("\\\\") or bool(_NETWORK_FILE_SYSTEMS.fullmatch(kind))
