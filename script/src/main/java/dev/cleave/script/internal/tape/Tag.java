package dev.cleave.script.internal.tape;

/**
 * The first byte of a value. A tape is one value, and all its numbers are little-endian. A count
 * and a handle take four bytes each.
 */
final class Tag {
  static final byte NULL = 0;
  static final byte UNDEFINED = 1;
  static final byte FALSE = 2;
  static final byte TRUE = 3;
  static final byte INT = 4;
  static final byte DOUBLE = 5;

  /** A count and that many bytes, at least one, of big-endian two's complement. */
  static final byte BIG = 6;

  /** A count and that many UTF-16 units. */
  static final byte STRING = 7;

  // Each of the next five has a count and then its bytes, values, pairs or numbers.
  static final byte BYTES = 8;
  static final byte LIST = 9;
  static final byte DICTIONARY = 10;
  static final byte INTS = 11;
  static final byte DOUBLES = 12;

  /** The index of an earlier one of those five or of {@link #TYPED}, counted as they start. */
  static final byte AGAIN = 13;

  /** A count and the ASCII of a kind, such as "error", and then a count and values. */
  static final byte TYPED = 14;

  /** A handle of the sender's, and a value that describes its object. */
  static final byte SENDERS = 15;

  /** A handle that the receiver gave out. */
  static final byte RECEIVERS = 16;

  private Tag() {}
}
