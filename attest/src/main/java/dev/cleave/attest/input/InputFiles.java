package dev.cleave.attest.input;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;

/** Reads files of bounded size, with errors that name the file, the cause and the fix. */
public final class InputFiles {
  /** More than any firmware's event log, which is the largest input. */
  public static final int MOST_BYTES = 16 << 20;

  /** Makes a value of a file's content. */
  public interface Parser<T> {
    T parse(Bytes content) throws Refusal;
  }

  private InputFiles() {}

  public static <T> T read(Path file, Parser<T> parser) throws IOException {
    byte[] content;
    try (InputStream in = Files.newInputStream(file)) {
      content = in.readNBytes(MOST_BYTES + 1);
    } catch (NoSuchFileException e) {
      throw failure(file + ": there is no such file. Check the path.", e);
    } catch (AccessDeniedException e) {
      throw failure(file + ": permission is denied. Make it readable for this user.", e);
    } catch (IOException e) {
      throw failure(file + ": it cannot be read (" + e.getMessage() + "). Check the path.", e);
    }
    return parse(file.toString(), content, parser);
  }

  /** Parses content that is already in memory. Errors call it {@code name}. */
  public static <T> T parse(String name, byte[] content, Parser<T> parser) throws IOException {
    try {
      return parser.parse(bounded(content));
    } catch (Refusal e) {
      throw failure(name + ": " + e.getMessage(), e);
    }
  }

  public static Bytes bounded(byte[] content) throws Refusal {
    if (content.length > MOST_BYTES) {
      throw new Refusal(
          "the input is larger than the limit of " + (MOST_BYTES >> 20) + " MiB",
          "Check that it is the right file.");
    }
    return Bytes.of(content);
  }

  private static IOException failure(String message, Exception cause) {
    return new IOException(Text.escape(message), cause);
  }
}
