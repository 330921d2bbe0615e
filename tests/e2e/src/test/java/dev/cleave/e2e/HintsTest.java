package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** The rules that libraries ship say what their reflection needs. */
class HintsTest {
  private static final String SOURCE =
      """
      class Listed { public Listed() {} public String toString() { return "listed"; } }
      class Conditional { public Conditional() {} }
      class Unused {}
      class Ruled implements Runnable { public Ruled() {} public void run() {} public String toString() { return "ruled"; } }
      @Trusted class Safe {
        static String make(String name) throws Exception { return "" + Class.forName("app." + name).getConstructor().newInstance(); }
        static int read(String name) throws Exception { return Safe.class.getResourceAsStream(name).read(); }
      }
      public class Main { public static void main(String[] args) throws Exception {
        System.out.println(Safe.make(args[0]) + Safe.make(args[1]) + Safe.read(args[2]));
      } }
      """;
  private static final String CONSTRUCTOR =
      "\"methods\": [{\"name\": \"<init>\", \"parameterTypes\": []}]";
  private static final String GRAAL = "META-INF/native-image/app/";

  private static void assertKept(Map<String, String> files, String backend) {
    Map<String, byte[]> entries = App.compile(17, List.of(), SOURCE);
    files.forEach((name, text) -> entries.put(name, text.getBytes(UTF_8)));
    entries.put("tables/one.bin", new byte[] {7});
    entries.put(
        "META-INF/proguard/app.pro",
        "# a comment\n-dontwarn **\n-keep class !app.Unused,app.* implements java.lang.Runnable {\n <init>(); }"
            .getBytes(UTF_8));
    App app = App.of(entries).built("--backend", backend);
    assertThat(app.split("Listed", "Ruled", "/tables/one.bin").run().succeeded().lines())
        .containsExactly("listedruled7");
    assertThat(Io.unzip(app.dist().resolve("enclave/classes.jar")))
        .doesNotContainKeys("app/Conditional.class", "app/Unused.class");
  }

  @Test
  @Thorough
  void theSingleMetadataFileAndProGuardRules() {
    assertKept(
        Map.of(
            GRAAL + "reachability-metadata.json",
            """
            {"reflection": [{"type": "app.Listed", %s}, {"condition": {"typeReached": "app.Unused"}, "type": "app.Conditional", %1$s}],
             "resources": [{"glob": "tables/*.bin"}]}\
            """
                .formatted(CONSTRUCTOR)),
        "process");
  }

  @Test
  void theOlderFiles() {
    assertKept(
        Map.of(
            GRAAL + "reflect-config.json",
            "[{\"name\": \"app.Listed\", \"allDeclaredConstructors\": true}]",
            GRAAL + "resource-config.json",
            "{\"resources\": {\"includes\": [{\"pattern\": \"tables/.*\"}]}}",
            GRAAL + "jni-config.json",
            "[{ not JSON"),
        "inline");
  }
}
