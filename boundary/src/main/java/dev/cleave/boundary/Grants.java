package dev.cleave.boundary;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeSet;

/**
 * What an enclave may use outside itself. It is a file of the image, and so it is measured: a
 * header line, then a kind, a space and a value on each line.
 */
public record Grants(Map<Kind, List<String>> values) {
  public static final String FILE = "grants";

  /** A variable travels under this prefix, so that neither the loader nor the JVM acts on it. */
  public static final String ENVIRONMENT_PREFIX = "CLEAVE_ENV_";

  private static final String HEADER = "cleave-grants 1";

  /** The keys of {@code [grants]}. */
  public enum Kind {
    READ,
    WRITE,
    DEVICES,
    CONNECT,
    ENV,
    /** The folder for temporary files. It is among those to write too. */
    TEMP,
    /** Folders that are encrypted. They are among those to write too. */
    PROTECTED
  }

  public List<String> of(Kind kind) {
    return values.getOrDefault(kind, List.of());
  }

  public boolean has(Kind kind) {
    return !of(kind).isEmpty();
  }

  /** For a path that is to be written, which must exist when the enclave starts. */
  public static IOException missing(String path) {
    return new IOException(
        path
            + " is granted in cleave.toml and does not exist. Make it, or for a file grant the"
            + " folder that will hold it.");
  }

  public static Grants read(File image) throws IOException {
    String[] lines;
    try (InputStream in = new FileInputStream(new File(image, FILE))) {
      lines = new String(in.readAllBytes(), UTF_8).split("\n", -1);
    }
    if (!lines[0].equals(HEADER)) {
      throw new IOException("the image's grants were written by another version of Cleave");
    }
    Map<Kind, List<String>> values = new HashMap<>();
    for (Kind kind : Kind.values()) {
      List<String> listed = new ArrayList<>();
      for (String line : lines) {
        if (line.startsWith(kind.name() + " ")) {
          listed.add(line.substring(kind.name().length() + 1));
        }
      }
      values.put(kind, listed);
    }
    return new Grants(values);
  }

  public String format() {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    for (Kind kind : Kind.values()) {
      new TreeSet<>(of(kind))
          .forEach(value -> text.append(kind).append(' ').append(value).append('\n'));
    }
    return text.toString();
  }
}
