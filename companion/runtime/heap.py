"""Keeping glibc's heap small. With any other C library these do nothing."""

import ctypes
import platform

M_ARENA_MAX = -8

_glibc = ctypes.CDLL(None) if platform.libc_ver()[0] == "glibc" else None


def share() -> None:
    """Threads otherwise get heaps of their own, each as large as it ever was, and the server has some fifty."""
    if _glibc:
        _glibc.mallopt(M_ARENA_MAX, 1)


def give_back() -> None:
    """Return to the system the holes that camera frames leave."""
    if _glibc:
        _glibc.malloc_trim(0)
