"""Rewrites a unit so that each of its values has a label.

Each expression becomes a row of simple statements. Each operation has a fast path for numbers and
lists, and otherwise calls the runtime. In the templates `$` stands for the reserved prefix:

    $t1, $t2 ..   temporaries            $3_x, $g_x    the labels of a local and of a global x
    $n3_x         a comprehension's x    $is3_x_list   whether the local x is a list
    $m, $k        the labels of the arguments, as a mask and as names
    $e            the label of an exception that the next operation may raise
    $v, $r, $n    the result, its label and its place
    $f            the flow of the untracked caller, or -1 if the caller is tracked
    $s            under a trace, whether the function has met a secret yet

One class is built up in layers, a file each: code, names, operations, calls, loops, expressions,
statements, copies, definitions.
"""
