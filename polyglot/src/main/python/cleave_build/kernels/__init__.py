"""Finds kernels: functions with nested loops whose labels can all be settled by the build.

A kernel starts with a guard, and if its inputs are plain data it runs a copy of its own text with
no labels at all. Each value in that copy counts as secret, and none has a way out:

    no exit       it calls only a few builtins, and functions like itself (values.py)
    no variable   it assigns only locals, and module variables that are always secret
    no alias      it changes only new lists, and those marked as written first (heap.py)
    no result     but None, one that it declassifies, or one that is labelled secret (results.py)
    no exception  but one whose message is withheld
"""
