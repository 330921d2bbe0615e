package dev.cleave.guard;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/**
 * Finds {@code @Trusted} in a class file, since reflection does not show it. A class that only
 * mentions the annotation, or whose member has another, does not count.
 */
final class TrustedMark {
  private static final String DESCRIPTOR = "Ldev/cleave/Trusted;";
  private static final String ATTRIBUTE = "RuntimeInvisibleAnnotations";

  private final ByteBuffer in;
  private final String[] texts;

  private TrustedMark(byte[] classFile) {
    in = ByteBuffer.wrap(classFile);
    skip(8); // The magic number and the version.
    texts = new String[u2()];
  }

  static boolean isOn(byte[] classFile) {
    if (!new String(classFile, ISO_8859_1).contains(DESCRIPTOR)) {
      return false;
    }
    try {
      return new TrustedMark(classFile).find();
    } catch (RuntimeException unreadable) {
      // It names the mark, and a later format must not be a way past the guard.
      return true;
    }
  }

  private boolean find() {
    readConstants();
    skip(6); // The flags, this class and its superclass.
    skip(2 * u2()); // The interfaces.
    skipMembers();
    skipMembers();
    for (int attributes = u2(); attributes > 0; attributes--) {
      String name = texts[u2()];
      int length = in.getInt();
      if (ATTRIBUTE.equals(name)) {
        return findAmongAnnotations();
      }
      skip(length);
    }
    return false;
  }

  /** The tags are those of the JVM specification, section 4.4. */
  private void readConstants() {
    int index = 1;
    while (index < texts.length) {
      int tag = in.get();
      switch (tag) {
        case 1 -> {
          byte[] text = new byte[u2()];
          in.get(text);
          texts[index] = new String(text, ISO_8859_1);
        }
        case 7, 8, 16, 19, 20 -> skip(2);
        case 15 -> skip(3);
        case 3, 4, 9, 10, 11, 12, 17, 18 -> skip(4);
        case 5, 6 -> skip(8);
        default -> throw new IllegalArgumentException("a constant with the tag " + tag);
      }
      index += tag == 5 || tag == 6 ? 2 : 1;
    }
  }

  /** The fields, or the methods. */
  private void skipMembers() {
    for (int members = u2(); members > 0; members--) {
      skip(6); // The flags, the name and the type.
      for (int attributes = u2(); attributes > 0; attributes--) {
        skip(2);
        skip(in.getInt());
      }
    }
  }

  private boolean findAmongAnnotations() {
    for (int annotations = u2(); annotations > 0; annotations--) {
      if (DESCRIPTOR.equals(texts[u2()])) {
        return true;
      }
      skipElements();
    }
    return false;
  }

  private void skipElements() {
    for (int elements = u2(); elements > 0; elements--) {
      skip(2);
      skipValue();
    }
  }

  private void skipValue() {
    switch (in.get()) {
      case 'e' -> skip(4);
      case '@' -> {
        skip(2);
        skipElements();
      }
      case '[' -> {
        for (int values = u2(); values > 0; values--) {
          skipValue();
        }
      }
      default -> skip(2);
    }
  }

  private int u2() {
    return in.getChar();
  }

  private void skip(int bytes) {
    in.position(in.position() + bytes);
  }
}
