package dev.cleave.benchmarks.tcb;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;

/** The programs that are split. */
final class Subjects {
  private Subjects() {}

  /**
   * The signing service's own signer, with a host that needs no web server. Its first line comes
   * from a call that does no work, since making a key takes a random time. It ends when its input
   * does.
   */
  static Path signer(Path folder, Path service, String hostText) throws IOException {
    return compile(
        folder,
        service.toString(),
        """
        @dev.cleave.Trusted class Ping { static int ping() { return 1; } }
        public class Main { public static void main(String[] args) throws Exception {
          System.out.println(Ping.ping());
          if (args.length > 0) {
            var signer = new com.example.signing.Signer();
            System.out.println(signer.sign(signer.publicKey()).length + "%s");
            System.in.read();
          }
        } }\
        """
            .formatted(hostText));
  }

  static Path hello(Path folder) throws IOException {
    return compile(
        folder,
        "",
        "public class Main { public static void main(String[] args) { System.out.println(1); } }");
  }

  /** A tree of classes that all run inside, with virtual calls, fields and collections. */
  static Path tree(Path folder, int classes) throws IOException {
    StringBuilder source =
        new StringBuilder(
            "import java.util.*; interface Part { int visit(Map<Object, Part> seen); }");
    for (int i = 0; i < classes; i++) {
      String children =
          IntStream.of(2 * i + 1, 2 * i + 2)
              .filter(child -> child < classes)
              .mapToObj("new P%d()"::formatted)
              .collect(joining(","));
      source.append(
          """
          class P%d implements Part {
            private final List<Part> parts = List.of(%s);
            public int visit(Map<Object, Part> seen) { seen.put(toString(), this); int sum = 1; for (Part part : parts) sum += part.visit(seen); return sum; }
            public String toString() { return "part%1$d"; }
          }\
          """
              .formatted(i, children));
    }
    return compile(
        folder,
        "",
        source
            + """
            @dev.cleave.Trusted class Safe { static int count() { return new P0().visit(new HashMap<>()); } }
            public class Main { public static void main(String[] args) { System.out.println(Safe.count()); } }\
            """);
  }

  private static Path compile(Path folder, String classPath, String source) throws IOException {
    Path file = Files.writeString(Files.createDirectories(folder).resolve("Main.java"), source);
    Path classes = folder.resolve("classes");
    if (java.util.spi.ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.err,
                System.err,
                "-proc:none",
                "-cp",
                System.getProperty("cleave.api") + ":" + classPath,
                "-d",
                classes.toString(),
                file.toString())
        != 0) {
      throw new IOException("javac failed; its messages are above");
    }
    return classes;
  }
}
