package dev.cleave.e2e;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * The entries of {@code tests/flows/corners.txt} fare as their headings say, in one application.
 */
@Thorough
class FlowCornersTest {
  private static final String IMPORTS =
      Stream.of(
              ("dev.cleave java.io java.math java.nio java.nio.channels java.nio.file java.security"
                      + " java.text java.time java.util java.util.concurrent"
                      + " java.util.concurrent.atomic java.util.function java.util.regex"
                      + " java.util.stream java.util.zip javax.crypto javax.crypto.spec"
                      + " javax.xml.parsers")
                  .split(" "))
          .map("import %s.*;"::formatted)
          .collect(joining("", "", "import static java.nio.charset.StandardCharsets.UTF_8;"));

  /** How the host uses a live result. */
  private static final Map<String, String> USES =
      Map.of(
          "Supplier", ".get()",
          "Future", ".get()",
          "Stream", ".toList()",
          "Iterator", ".next()",
          "InputStream", ".read()");

  private static final List<Corner> ALL = read();

  /** Its name starts with its heading. */
  private record Corner(String name, String result, String body, String members) {
    String source(String secret, int pin) {
      return """
      package app; %s
      @Trusted public class SELF {
        @Secret private final String s = new String("%s");
        @Secret private int pin = %d;
        @Secret private final byte[] key = "%2$s".getBytes(UTF_8);
        public %s run(String in) throws Throwable { %s }
        %s
      }
      """
          .formatted(IMPORTS, secret, pin, result, body, members)
          .replace("SELF", name);
    }

    String call() {
      return "show(\"%s\", () -> new %1$s().run(\"host\")%s);"
          .formatted(name, USES.getOrDefault(result.replaceFirst("<.*", ""), ""));
    }
  }

  private static List<Corner> read() {
    List<Corner> corners = new ArrayList<>();
    String heading = "";
    for (String line : Io.read(Command.ROOT.resolve("tests/flows/corners.txt")).lines().toList()) {
      if (line.startsWith("[")) {
        heading = line.substring(1, line.length() - 1);
      } else if (!line.isBlank() && !line.startsWith("#")) {
        String[] parts = (line + " :: ").split(" :: ", -1);
        String[] head = (parts[0] + "/String").split("/", -1);
        corners.add(new Corner(heading + head[0], head[1], parts[1], parts[2]));
      }
    }
    return corners;
  }

  private static List<String> names(String headings) {
    return ALL.stream()
        .map(Corner::name)
        .filter(name -> name.matches("(" + headings + ").*"))
        .toList();
  }

  private static App app(String secret, int pin) {
    Map<String, String> sources = new TreeMap<>();
    ALL.forEach(corner -> sources.put(corner.name() + ".java", corner.source(secret, pin)));
    sources.put(
        "Main.java",
        """
        package app;
        public class Main {
          interface Entry { Object run() throws Throwable; }
          static void show(String name, Entry entry) {
            System.out.println("\\n@@" + name);
            try {
              System.out.println(entry.run());
            } catch (Throwable e) {
              System.out.println(e + java.util.Arrays.toString(e.getSuppressed()));
            }
          }
          public static void main(String[] args) { %s System.exit(0); }
        }
        """
            .formatted(ALL.stream().map(Corner::call).collect(joining("\n"))));
    return App.of(App.javac(25, List.of(), sources));
  }

  private static App app() {
    return app("4111-hunter2-Key", 4321);
  }

  /** What the host sees of each entry. */
  private static Map<String, String> seen(Command command) {
    Map<String, String> seen = new TreeMap<>();
    for (String part : command.merged().run().succeeded().out().split("\n@@", -1)) {
      String[] nameAndText = (part + "\n").split("\n", 2);
      seen.put(nameAndText[0], nameAndText[1].replaceAll("\\d+:\\d\\d:\\d\\d", ""));
    }
    return seen;
  }

  private static Set<String> reported(String mode) {
    App app = app().configured("flows = '" + mode + "'");
    Path sarif = app.folder().resolve("leaks.sarif");
    app.build("--backend", "inline", "--sarif", sarif).refused();
    Pattern name = Pattern.compile("app[./]((leak|branch|safe|missed|alarm)\\w+)");
    return FlowCorpusTest.leaksIn(sarif)
        .flatMap(leak -> name.matcher(leak.get("locations") + " " + leak.get("message")).results())
        .map(found -> found.group(1))
        .collect(toSet());
  }

  @Test
  void theDefaultModeFindsTheLeaks() {
    Set<String> reported = reported("explicit");
    reported.removeAll(names("branch"));
    assertThat(reported).containsExactlyInAnyOrderElementsOf(names("leak|alarm"));
  }

  @Test
  void theImplicitModeAlsoFindsTheBranches() {
    assertThat(reported("implicit")).containsAll(names("leak|branch"));
  }

  @Test
  void eachLeakIsRealAndTheRuntimeModeStopsIt() {
    App app = app();
    Map<String, String> unsplit = seen(app.unsplit());
    Map<String, String> other = seen(app("5922_swordfi.sh9", 7777).unsplit());
    Map<String, String> tracked = seen(app.configured("flows = 'runtime'").inline().split());
    assertThat(names("leak|branch|missed"))
        .allSatisfy(name -> assertThat(other.get(name)).as(name).isNotEqualTo(unsplit.get(name)));
    assertThat(names("leak"))
        .allSatisfy(
            name ->
                assertThat(tracked.get(name))
                    .as(name)
                    .contains("a secret was about to leave")
                    .doesNotContain("hunter2", "4321"));
    assertThat(names("safe"))
        .allSatisfy(name -> assertThat(tracked.get(name)).as(name).isEqualTo(unsplit.get(name)));
  }
}
