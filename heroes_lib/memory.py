"""Keeps a process small. Left alone, its libraries reserve memory for each thread and each core."""

import ctypes
import os
import platform

_GLIBC = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None
_M_ARENA_MAX = -8


def reserve_little() -> None:
    """Before NumPy is imported, and before any thread starts."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


def return_what_is_free() -> None:
    if _GLIBC:
        _GLIBC.malloc_trim(0)
