package dev.cleave.boundary.codec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Side;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the build decided may cross: a text file of tab-separated lines, the same on both sides.
 *
 * <pre>
 * cleave-schema  1
 * limits   MESSAGE  OBJECTS  DEPTH  HANDLES  THREADS  VIRTUAL-THREADS
 * threads  true|false
 * boundary FINGERPRINT
 * type     in|out|both  EXACT|FAMILY|LIVE  CLASS  FACTORY-CLASS  FACTORY-METHOD  ARGUMENT...
 * profile  NAME  REVERSE  TYPE,FIXED,PROFILE,...  ...
 * entry    HOST|ENCLAVE  DISPATCHER-CLASS  NAME
 * </pre>
 *
 * Types, profiles and entries are numbered by their order. "In" means into the enclave. Profiles 0
 * and 1 are those of what is thrown toward the host and toward the enclave.
 *
 * @param startsThreads whether code inside may start threads, for which the program must wait
 * @param boundary the same in two builds if the host of either can use the enclave of the other
 */
public record Schema(
    Limits limits,
    boolean startsThreads,
    String boundary,
    List<TypeLine> types,
    List<ProfileLine> profiles,
    List<EntryLine> entries) {

  public static final String FILE = "schema.tsv";
  private static final String HEADER = "cleave-schema\t1";

  /** Which objects cross as a type. */
  public enum Match {
    /** Those of its very class. */
    EXACT,
    /** Also those of hidden subtypes, which vary by JDK release. */
    FAMILY,
    /** The class is a proxy. Its arguments name the owning side and the type that it stands for. */
    LIVE
  }

  /** A class that crosses. */
  public record TypeLine(
      boolean inward,
      boolean outward,
      Match match,
      String className,
      String factoryClass,
      String factoryMethod,
      List<String> arguments) {}

  /**
   * The types that may stand in one place.
   *
   * @param reverse the profile under which changes there are copied back, or -1
   * @param cells for each type: its number; how many parts have a profile of their own; and the
   *     profiles of the parts, of which those after that many repeat
   */
  public record ProfileLine(String name, int reverse, List<String> cells) {}

  /** A member that the other side may call on {@code owner}. */
  public record EntryLine(Side owner, String dispatcherClass, String name) {}

  public static int thrownToward(Side side) {
    return side == Side.HOST ? 0 : 1;
  }

  public static Schema load(Class<?> beside) throws IOException {
    try (InputStream in = beside.getResourceAsStream(FILE)) {
      if (in == null) {
        throw new FileNotFoundException(FILE + " is missing from the class path");
      }
      return parse(new String(in.readAllBytes(), UTF_8));
    }
  }

  /**
   * In an image it is a plain file, since reading a resource takes hundreds of the JDK's methods.
   */
  public static String readText(File image) throws IOException {
    try (InputStream in = new FileInputStream(new File(image, FILE))) {
      return new String(in.readAllBytes(), UTF_8);
    }
  }

  public static Schema parse(String text) throws IOException {
    String[] lines = text.split("\n", -1);
    if (!lines[0].equals(HEADER)) {
      throw new IOException(FILE + " was written by another version of Cleave");
    }
    String[] fields = lines[1].split("\t", -1);
    int[] n = new int[fields.length];
    for (int i = 1; i < n.length; i++) {
      n[i] = Integer.parseInt(fields[i]);
    }
    Schema schema =
        new Schema(
            new Limits(n[1], n[2], n[3], n[4], n[5], n[6]),
            lines[2].endsWith("true"),
            lines[3].substring(lines[3].indexOf('\t') + 1),
            new ArrayList<>(),
            new ArrayList<>(),
            new ArrayList<>());
    for (int i = 4; i < lines.length - 1; i++) {
      String[] f = lines[i].split("\t", -1);
      switch (f[0]) {
        case "entry" -> schema.entries.add(new EntryLine(Side.valueOf(f[1]), f[2], f[3]));
        case "profile" ->
            schema.profiles.add(new ProfileLine(f[1], Integer.parseInt(f[2]), rest(f, 3)));
        case "type" ->
            schema.types.add(
                new TypeLine(
                    !f[1].equals("out"),
                    !f[1].equals("in"),
                    Match.valueOf(f[2]),
                    f[3],
                    f[4],
                    f[5],
                    rest(f, 6)));
        default -> throw new IOException(FILE + " is damaged at line " + (i + 1));
      }
    }
    return schema;
  }

  private static List<String> rest(String[] fields, int from) {
    return Arrays.asList(fields).subList(from, fields.length);
  }

  public String format() {
    StringBuilder text = new StringBuilder(HEADER + "\n");
    line(
        text,
        List.of(),
        "limits",
        limits.messageBytes(),
        limits.objects(),
        limits.depth(),
        limits.handles(),
        limits.threads(),
        limits.virtualThreads());
    line(text, List.of(), "threads", startsThreads);
    line(text, List.of(), "boundary", boundary);
    for (TypeLine type : types) {
      String flow = type.inward() && type.outward() ? "both" : type.inward() ? "in" : "out";
      line(
          text,
          type.arguments(),
          "type",
          flow,
          type.match(),
          type.className(),
          type.factoryClass(),
          type.factoryMethod());
    }
    profiles.forEach(
        profile -> line(text, profile.cells(), "profile", profile.name(), profile.reverse()));
    entries.forEach(
        entry ->
            line(text, List.of(), "entry", entry.owner(), entry.dispatcherClass(), entry.name()));
    return text.toString();
  }

  private static void line(StringBuilder text, List<String> rest, Object... first) {
    text.append(
        Stream.concat(Stream.of(first), rest.stream())
            .map(String::valueOf)
            .collect(joining("\t", "", "\n")));
  }
}
