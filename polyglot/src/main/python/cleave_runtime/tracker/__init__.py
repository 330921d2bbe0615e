"""Follows secrets through rewritten code.

Rewritten code keeps a label, a boolean, beside each variable. A true label says that the value and
all that it reaches are secret. A false one says nothing of what the value holds: that is in the
marks on the heap, which every alias sees.

Code that is not rewritten runs in a window (`library.within`), with one label, `state.flow`, for
all that it has seen. Outside a window that label is secret, so whatever is entered unawares, by an
operator or a descriptor, takes its arguments for secrets and can print nothing.

A helper that returns a value leaves the value's label in `state.out`.
"""
