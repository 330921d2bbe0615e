package dev.cleave.boundary.codec;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.boundary.Side;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * What the build decided may cross: a text file of tab-separated lines, the same on both sides.
 *
 * <pre>
 * cleave-schema  1
 * limit  message  BYTES
 * type   in|out|both  exact|family  CLASS  FACTORY-CLASS  FACTORY-METHOD  ARGUMENT...
 * entry  DISPATCHER-CLASS  NAME
 * </pre>
 *
 * Types and entries are numbered by their order. "In" means into the enclave.
 */
public record Schema(int maxMessageBytes, List<TypeLine> types, List<EntryLine> entries) {
  public static final String RESOURCE = "dev/cleave/generated/schema.tsv";
  private static final String HEADER = "cleave-schema\t1";

  /**
   * A class that crosses.
   *
   * @param family whether the JDK's own subtypes, which are hidden and vary by release, cross as it
   */
  public record TypeLine(
      boolean inward,
      boolean outward,
      boolean family,
      String className,
      String factoryClass,
      String factoryMethod,
      List<String> arguments) {

    public boolean arrivesAt(Side side) {
      return side == Side.ENCLAVE ? inward : outward;
    }
  }

  /** A member that the host may call. */
  public record EntryLine(String dispatcherClass, String name) {}

  public static Schema load(ClassLoader loader) throws IOException {
    try (InputStream in = loader.getResourceAsStream(RESOURCE)) {
      if (in == null) {
        throw new FileNotFoundException(RESOURCE + " is missing from the class path");
      }
      return parse(new String(in.readAllBytes(), UTF_8));
    }
  }

  static Schema parse(String text) throws IOException {
    String[] lines = text.split("\n", -1);
    if (!lines[0].equals(HEADER)) {
      throw new IOException(RESOURCE + " was written by another version of Cleave");
    }
    int maxMessageBytes = 0;
    List<TypeLine> types = new ArrayList<>();
    List<EntryLine> entries = new ArrayList<>();
    for (int i = 1; i < lines.length - 1; i++) {
      String[] f = lines[i].split("\t", -1);
      switch (f[0]) {
        case "limit" -> maxMessageBytes = Integer.parseInt(f[2]);
        case "entry" -> entries.add(new EntryLine(f[1], f[2]));
        case "type" ->
            types.add(
                new TypeLine(
                    !f[1].equals("out"),
                    !f[1].equals("in"),
                    f[2].equals("family"),
                    f[3],
                    f[4],
                    f[5],
                    Arrays.asList(Arrays.copyOfRange(f, 6, f.length))));
        default -> throw new IOException(RESOURCE + " is damaged at line " + (i + 1));
      }
    }
    return new Schema(maxMessageBytes, types, entries);
  }

  public String format() {
    StringBuilder text = new StringBuilder(HEADER);
    text.append("\nlimit\tmessage\t").append(maxMessageBytes).append('\n');
    for (TypeLine type : types) {
      List<String> fields = new ArrayList<>();
      fields.add("type");
      fields.add(type.inward() && type.outward() ? "both" : type.inward() ? "in" : "out");
      fields.add(type.family() ? "family" : "exact");
      fields.addAll(List.of(type.className(), type.factoryClass(), type.factoryMethod()));
      fields.addAll(type.arguments());
      text.append(String.join("\t", fields)).append('\n');
    }
    for (EntryLine entry : entries) {
      text.append(String.join("\t", "entry", entry.dispatcherClass(), entry.name())).append('\n');
    }
    return text.toString();
  }
}
