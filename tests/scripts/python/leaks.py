"""The scripts that leak, as one program. They leak only when the argument is "leak"."""
# ruff: noqa: F401

from cleave import LeakError

print("== after_declassify")
try:
    import leaks.after_declassify
except LeakError as error:
    print(error)

print("== alias")
try:
    import leaks.alias
except LeakError as error:
    print(error)

print("== builtin_callback")
try:
    import leaks.builtin_callback
except LeakError as error:
    print(error)

print("== callback_argument")
try:
    import leaks.callback_argument
except LeakError as error:
    print(error)

print("== closure")
try:
    import leaks.closure
except LeakError as error:
    print(error)

print("== computed")
try:
    import leaks.computed
except LeakError as error:
    print(error)

print("== conversion")
try:
    import leaks.conversion
except LeakError as error:
    print(error)

print("== earlier_alias")
try:
    import leaks.earlier_alias
except LeakError as error:
    print(error)

print("== encoded")
try:
    import leaks.encoded
except LeakError as error:
    print(error)

print("== engine_message")
try:
    import leaks.engine_message
except LeakError as error:
    print(error)

print("== exception_field")
try:
    import leaks.exception_field
except LeakError as error:
    print(error)

print("== exception_message")
try:
    import leaks.exception_message
except LeakError as error:
    print(error)

print("== field")
try:
    import leaks.field
except LeakError as error:
    print(error)

print("== host_object")
try:
    import leaks.host_object
except LeakError as error:
    print(error)

print("== index")
try:
    import leaks.index
except LeakError as error:
    print(error)

print("== iterator")
try:
    import leaks.iterator
except LeakError as error:
    print(error)

print("== kernel")
try:
    import leaks.kernel
except LeakError as error:
    print(error)

print("== key")
try:
    import leaks.key
except LeakError as error:
    print(error)

print("== library_object")
try:
    import leaks.library_object
except LeakError as error:
    print(error)

print("== module_variable")
try:
    import leaks.module_variable
except LeakError as error:
    print(error)

print("== nested_result")
try:
    import leaks.nested_result
except LeakError as error:
    print(error)

print("== out_parameter")
try:
    import leaks.out_parameter
except LeakError as error:
    print(error)

print("== output")
try:
    import leaks.output
except LeakError as error:
    print(error)

print("== raw_output")
try:
    import leaks.raw_output
except LeakError as error:
    print(error)

print("== result")
try:
    import leaks.result
except LeakError as error:
    print(error)

print("== swallowed")
try:
    import leaks.swallowed
except LeakError as error:
    print(error)

print("== untraced_helper")
try:
    import leaks.untraced_helper
except LeakError as error:
    print(error)
