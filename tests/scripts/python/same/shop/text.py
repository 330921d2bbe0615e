print("text.py runs once")


def money(cents):
    return f"${cents / 100:.2f}"
