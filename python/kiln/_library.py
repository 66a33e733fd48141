"""The declarations of kiln.h."""

from __future__ import annotations

import ctypes
import os
from ctypes import POINTER, c_bool, c_char_p, c_float, c_int, c_size_t, c_void_p
from functools import cache

import numpy as np

from kiln.errors import KilnError


class CFinding(ctypes.Structure):
    _fields_ = [("rule", c_char_p), ("is_error", c_bool), ("path", c_char_p), ("line", c_int), ("column", c_int),
                ("where", c_char_p), ("cause", c_char_p), ("fix", c_char_p)]


class CFindings(ctypes.Structure):
    _fields_ = [("items", POINTER(CFinding)), ("count", c_int), ("error_count", c_int)]


class CBounds(ctypes.Structure):
    _fields_ = [("min", c_float * 3), ("max", c_float * 3)]


_DOUBLES = np.ctypeslib.ndpointer(np.float64, flags=("C_CONTIGUOUS", "ALIGNED"))
_QUERY = (None, [c_void_p, _DOUBLES, _DOUBLES, c_size_t, _DOUBLES])

_SIGNATURES = {
    "kiln_project_open": (c_void_p, [c_char_p]),
    "kiln_project_release": (None, [c_void_p]),
    "kiln_model_compile": (c_void_p, [c_void_p, c_char_p, c_int]),
    "kiln_model_release": (None, [c_void_p]),
    "kiln_model_findings": (CFindings, [c_void_p]),
    "kiln_model_bounds": (CBounds, [c_void_p]),
    "kiln_model_heightfield": (c_void_p, [c_void_p]),
    "kiln_heightfield_layer_count": (c_int, [c_void_p]),
    "kiln_heightfield_layer_name": (c_char_p, [c_void_p, c_int]),
    "kiln_heightfield_height": _QUERY,
    "kiln_heightfield_normal": _QUERY,
    "kiln_heightfield_slope": _QUERY,
    "kiln_heightfield_splat": _QUERY,
    "kiln_heightfield_distance_to_path": _QUERY,
    "kiln_heightfield_distance": (None, [c_void_p, _DOUBLES, c_size_t, _DOUBLES]),
}


@cache
def library() -> ctypes.CDLL:
    """libkiln: the file that KILN_LIBRARY names, or else the installed one."""
    try:
        loaded = ctypes.CDLL(os.environ.get("KILN_LIBRARY") or "libkiln.so.1")
    except OSError as error:
        raise KilnError(f"{error} (run `make install`, or set KILN_LIBRARY to libkiln.so)") from error
    for name, (result, arguments) in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.restype, function.argtypes = result, arguments
    return loaded
