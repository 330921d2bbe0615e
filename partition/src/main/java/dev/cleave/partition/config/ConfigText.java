package dev.cleave.partition.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;

/** Decodes a text file as editors save it: UTF-8 or UTF-16, with or without a byte order mark. */
public final class ConfigText {

  private ConfigText() {}

  /** {@code what} names the kind of file, and {@code fix} says what to do if it cannot be read. */
  public static String read(Path file, String what, int mostMib, String fix) {
    byte[] bytes;
    try (InputStream in = Files.newInputStream(file)) {
      bytes = in.readNBytes((mostMib << 20) + 1);
    } catch (IOException e) {
      throw new BuildFailure(
          file.toString(),
          "the " + what + " cannot be read (" + BuildFailure.describe(e) + ")",
          fix);
    }
    if (bytes.length > mostMib << 20) {
      throw new BuildFailure(
          file.toString(),
          "a " + what + " may have " + mostMib + " MiB, and this is larger",
          "Check the path.");
    }
    CharBuffer text = CharBuffer.allocate(bytes.length);
    if (charsetOf(bytes).newDecoder().decode(ByteBuffer.wrap(bytes), text, true).isError()) {
      long line = 1 + text.flip().chars().filter(c -> c == '\n').count();
      throw new BuildFailure(
          file + ":" + line, "this line is not UTF-8", "Save the file as UTF-8.");
    }
    return text.flip().toString().replaceFirst("^\uFEFF", "").replaceAll("\r\n?", "\n");
  }

  static Charset charsetOf(byte[] bytes) {
    int first = bytes.length < 2 ? -1 : (bytes[0] & 0xff) << 8 | (bytes[1] & 0xff);
    if (first == 0xfffe || (first > 0 && bytes[1] == 0)) {
      return StandardCharsets.UTF_16LE;
    }
    return first == 0xfeff || (first > 0 && bytes[0] == 0) ? StandardCharsets.UTF_16BE : UTF_8;
  }
}
