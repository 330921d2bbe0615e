"""What the tracker knows of the standard library. Whatever is not here gets the default rule."""


def words(text: str) -> frozenset[str]:
    return frozenset(text.split())


# Ways round the tracker, and things that run code at times of their own.
REFUSED_MODULES = words("""
    __graalpython__ _asyncio _ctypes _imp _pickle _thread _weakref asyncio atexit bdb builtins
    cProfile code codeop concurrent ctypes dis doctest faulthandler gc imp importlib inspect java
    marshal mmap multiprocessing pdb pickle pkgutil polyglot profile pydoc runpy shelve signal
    socket ssl subprocess threading timeit trace traceback tracemalloc unittest weakref
""")
REFUSED_BUILTINS = words("__import__ breakpoint compile eval exec globals locals")
REFUSED_ATTRIBUTES = words("""
    __builtins__ __closure__ __code__ __defaults__ __getstate__ __globals__ __kwdefaults__
    __loader__ __reduce__ __reduce_ex__ __spec__ __subclasses__ _current_frames _getframe ag_frame
    cell_contents cr_frame f_back f_builtins f_globals f_locals gi_code gi_frame gi_yieldfrom
    tb_frame
""")
REFUSED_MEMBERS = words("""
    sys.__stderr__ sys.__stdin__ sys.__stdout__ sys.addaudithook sys.displayhook sys.excepthook
    sys.meta_path sys.modules sys.setprofile sys.settrace sys.unraisablehook
    os.fork os.popen os.putenv os.system os.write
    string.Formatter types.CellType types.CodeType types.FunctionType types.LambdaType
    typing.get_type_hints
""")

# Functions of these modules keep no state and change no argument, but for those in CHANGING.
# Their objects' methods change only the object itself.
PURE_MODULES = words("""
    abc array base64 binascii bisect blake2 builtins cmath codecs collections colorsys copy
    dataclasses datetime decimal difflib enum fractions functools hashlib heapq hmac html ipaddress
    itertools json math md5 numbers operator pydatetime pydecimal re secrets sha1 sha2 sha256 sha3
    sha512 sre statistics string struct textwrap types typing unicodedata uuid zlib
""")
CHANGING = words("""
    __delattr__ __delitem__ __iadd__ __iand__ __imul__ __init__ __ior__ __isub__ __ixor__
    __setattr__ __setitem__ call delitem dump heapify heappop heappush heappushpop heapreplace iadd
    iand iconcat imul insort insort_left insort_right ior isub ixor localcontext pack_into register
    setcontext setitem update_wrapper
""")

# These keep no state of their own either, but may change what they are given.
STATELESS_MODULES = words("contextlib csv genericpath io pathlib posixpath pprint shlex urllib")

# These write where the host can read, sooner or later.
OUTPUT_MODULES = words("logging syslog warnings")

# The host's system sees the name of each file that is looked for.
FILE_MODULES = words("builtins codecs genericpath glob io os pathlib posix posixpath")
FILE_FUNCTIONS = words("""
    FileIO access chdir exists getmtime getsize glob iglob is_dir is_file isdir isfile islink
    iterdir listdir lstat open read_bytes read_text readlink realpath resolve rglob scandir stat
    walk
""")

# Objects of these classes never change, so they carry a label and need no mark.
VALUE_CLASSES = words("""
    builtins.complex builtins.ellipsis builtins.NotImplementedType builtins.range datetime.date
    datetime.datetime datetime.time datetime.timedelta datetime.timezone decimal.Decimal
    fractions.Fraction re.Pattern sre.Pattern struct.Struct uuid.UUID
""")

# Builtins that move the elements of their arguments, and do not look inside them.
MOVING_FUNCTIONS = words("""
    batched callable chain combinations combinations_with_replacement cycle deque dropwhile
    enumerate filter filterfalse islice issubclass iter map next pairwise permutations product
    reduce repeat reversed takewhile tee zip zip_longest
""")
# These do likewise when they are given a key function.
ORDERING_FUNCTIONS = words("groupby max min nlargest nsmallest sort sorted")

# Methods of the builtin containers.
MOVING_METHODS = words("""
    append appendleft clear copy extend extendleft insert items keys pop popitem popleft reverse
    rotate values
""")
KEYED_METHODS = words("add discard get move_to_end pop setdefault")
READING_METHODS = words("""
    __contains__ __len__ copy count decode difference elements endswith find get hex index
    intersection isdisjoint issubset issuperset items join keys most_common split startswith strip
    symmetric_difference tobytes tolist total union values
""")

# Given numbers, these return a value that depends on nothing else and holds none of them.
SCALAR_BUILTINS = words("abs bool chr divmod float int max min pow range round")

OPERATORS = words("add sub mul matmul truediv floordiv mod pow lshift rshift and or xor")
MIRRORED = {"lt": "gt", "le": "ge", "gt": "lt", "ge": "le", "eq": "eq", "ne": "ne"}

# The special methods that work on an object of the other side.
PROTOCOLS = frozenset(
    f"__{name}__"
    for name in (
        *words("""
            abs bool call contains delitem enter exit float format getitem hash index int invert
            iter len neg next pos repr reversed round setitem str
        """),
        *MIRRORED,
        *(side + operator for operator in OPERATORS for side in ("", "r", "i")),
    )
)


def is_refused(module: str, member: str) -> bool:
    """A module's private names are where it keeps what it has been told."""
    is_private = member.startswith("_") and not member.endswith("__")
    return is_private or f"{module}.{member}" in REFUSED_MEMBERS


def family(module: object) -> str:
    """The name by which the tables know a module: `_struct` is `struct`, `os.path` is `os`."""
    return module.partition(".")[0].lstrip("_") if isinstance(module, str) else ""
