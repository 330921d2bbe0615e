package dev.cleave.attest.input;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

/** Turns bytes into text, and untrusted text into something safe to print. */
public final class Text {
  private static final int MOST_QUOTED = 120;

  private Text() {}

  /** Decodes UTF-8, or UTF-16 that has a byte order mark. */
  public static String decode(Bytes bytes) {
    boolean wide = bytes.hasAt(0, Bytes.ofHex("fffe")) || bytes.hasAt(0, Bytes.ofHex("feff"));
    String text = new String(bytes.toArray(), wide ? UTF_16 : UTF_8);
    return text.startsWith("\uFEFF") ? text.substring(1) : text;
  }

  public static Bytes ascii(String text) {
    return Bytes.of(text.getBytes(US_ASCII));
  }

  /** Puts text in quotes, escaped and cut to fit in a message. */
  public static String quote(String text) {
    return '"'
        + escape(text.length() > MOST_QUOTED ? text.substring(0, MOST_QUOTED) + "..." : text)
        + '"';
  }

  /** Spells out the characters that could drive a terminal, break a line or reorder one. */
  public static String escape(String text) {
    return text.codePoints()
        .mapToObj(
            c ->
                switch (Character.getType(c)) {
                  case Character.CONTROL,
                      Character.FORMAT,
                      Character.SURROGATE,
                      Character.LINE_SEPARATOR,
                      Character.PARAGRAPH_SEPARATOR ->
                      "\\u%04x".formatted(c);
                  default -> Character.toString(c);
                })
        .collect(joining());
  }
}
