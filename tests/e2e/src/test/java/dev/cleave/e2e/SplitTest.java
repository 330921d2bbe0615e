package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** What ends up on which side. */
class SplitTest {
  private static final String SOURCE =
      """
      import java.lang.reflect.*;
      interface Named { String name(); }
      class Helper {
        static String used() { return "used-inside"; }
        static String unused() { return "never-reached"; }
        static String insideOnly(Keys keys) { return keys.export(); }
      }
      @Trusted record Pin(String digits) {}
      @Trusted class Keys implements Named {
        public static final int BITS = 256;
        private static final String PEPPER = "private-constant";
        private final String privateField = "field-initializer";
        public String name() { return Helper.used() + Helper.insideOnly(this).length() + new Inner().run(); }
        public String export() { return Mode.FAST.salt() + privateField; }
        public String rotate() { return "rotated"; }
        @Entry public String declared() { return "declared"; }
        @Override public int hashCode() { return 7; }
        @Override public boolean equals(Object other) { return other instanceof Keys; }
        class Inner { String run() { java.util.function.Supplier<String> s = () -> "inner-lambda"; return s.get(); } }
        record Shown(int value) {}
        private enum Mode { FAST; String salt() { return PEPPER; } }
      }
      public class Main {
        public static void main(String[] args) throws Exception {
          Named keys = new Keys();
          System.out.println(keys.name() + new HashSet<>(List.of(keys, new Keys(), "text")).size() + keys.equals(Thread.currentThread()));
          System.out.println(new Pin("1234") + " " + new Keys.Shown(Keys.BITS));
          System.out.println(Arrays.toString(Keys.class.getInterfaces()) + Keys.class.getSuperclass());
          for (String name : List.of("declared", "rotate", "export")) {
            try {
              System.out.println(Keys.class.getMethod(name).invoke(keys));
            } catch (InvocationTargetException e) {
              System.out.println(e.getCause());
            }
          }
        }
      }
      """;

  private static App app;
  private static Result build;
  private static List<String> output;

  @BeforeAll
  static void build() {
    app = App.of(SOURCE).configured("entry = [\"app.Keys#rotate\"]");
    build = app.build().succeeded();
    output = app.split().run().succeeded().lines();
  }

  private static String textOf(String jar) {
    return Io.unzip(app.dist().resolve(jar)).values().stream()
        .map(bytes -> new String(bytes, ISO_8859_1))
        .collect(joining());
  }

  @Test
  void theHostHasNoCodeFieldOrConstantOfATrustedClass() {
    String[] inside = {
      "private-constant", "PEPPER", "privateField", "field-initializer", "inner-lambda"
    };
    assertThat(textOf("host.jar")).doesNotContain(inside);
    assertThat(textOf("enclave/classes.jar")).contains(inside);
  }

  @Test
  void theEnclaveHasOnlyWhatTheEntriesReach() {
    assertThat(textOf("enclave/classes.jar"))
        .contains("used-inside")
        .doesNotContain("never-reached", "app/Main", "app/Keys$Shown");
    assertThat(app.report().get("modules").toString())
        .isEqualTo("[\"java.base\",\"jdk.unsupported\"]");
  }

  @Test
  void entriesAreWhatHostCodeReachesOrDeclares() {
    assertThat(app.entries())
        .filteredOn(name -> name.startsWith("app.Keys"))
        .containsExactly(
            "app.Keys#<init>()",
            "app.Keys#declared()",
            "app.Keys#equals(java.lang.Object)",
            "app.Keys#hashCode()",
            "app.Keys#name()",
            "app.Keys#rotate()");
    assertThat(output.getFirst()).isEqualTo(app.unsplit().run().lines().getFirst());
    assertThat(output.subList(3, 5)).containsExactly("declared", "rotated");
    assertThat(output.get(5))
        .contains("EnclaveException", "app.Keys#export() is not an entry", "@Entry");
  }

  @Test
  void aTrustedRecordDoesNotPrintItsFieldsAndANestedOneIsNeutral() {
    assertThat(output.get(1)).isEqualTo("Pin[trusted] Shown[value=256]");
  }

  @Test
  void aProxyHasTheSameSupertypes() {
    assertThat(output.get(2)).isEqualTo("[interface app.Named]class java.lang.Object");
  }

  @Test
  void theReportCountsWhatIsInTheFiles() {
    JsonObject tcb = app.report().getAsJsonObject("tcb");
    JsonObject input = app.report().getAsJsonObject("input");
    SortedMap<String, byte[]> own =
        Io.unzip(app.dist().resolve("enclave/classes.jar")).subMap("app/", "app0");
    assertThat(tcb.getAsJsonObject("application").get("classes").getAsInt()).isEqualTo(own.size());
    assertThat(tcb.getAsJsonObject("application").get("bytes").getAsInt())
        .isEqualTo(own.values().stream().mapToInt(bytes -> bytes.length).sum());
    assertThat(input.getAsJsonObject("application").get("classes").getAsInt()).isEqualTo(8);
    for (String count : List.of("classes", "methods", "bytes")) {
      long parts =
          Stream.of("application", "cleave", "jdk")
              .mapToLong(part -> tcb.getAsJsonObject(part).get(count).getAsLong())
              .sum();
      assertThat(tcb.get(count).getAsLong())
          .isEqualTo(parts)
          .isLessThan(input.get(count).getAsLong());
    }
  }

  @Test
  void theSummarySaysWhatWasMadeAndWhatToRun() {
    assertThat(build.out())
        .contains(
            "app.Keys#name()", "classes", "methods", app.measurement(), "java -jar dist/host.jar");
  }

  @Test
  void aHostHeapDumpHoldsNoTrustedState() {
    Result demo = Command.cleave("demo").run().succeeded();
    assertThat(demo.out())
        .containsSubsequence("plain", "secret FOUND: vault-key-", "split", "secret absent");
  }

  @Test
  void exceptionsBringNoEnclaveFrames() {
    Result run =
        App.of(
                """
                @Trusted class Safe {
                  void open() { hiddenStep(); }
                  private void hiddenStep() { throw new IllegalStateException("locked", new ArithmeticException("why")); }
                }
                public class Main { public static void main(String[] args) { new Safe().open(); } }
                """)
            .built()
            .split()
            .run();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err())
        .startsWith(
            "Exception in thread \"main\" java.lang.IllegalStateException: locked\n"
                + "\tat app.Safe.open(")
        .contains("at app.Main.main(Main.java:5)", "Caused by: java.lang.ArithmeticException: why")
        .doesNotContain("hiddenStep", "dev.cleave");
  }

  @Test
  @Thorough
  void defaultsInsideAreFixedAndConfigurable() {
    String source =
        """
        @Trusted class Defaults {
          static String show() { return String.format("%.1f ", 1.5) + java.time.ZoneId.systemDefault() + " " + "\\u00e9".getBytes().length; }
        }
        public class Main { public static void main(String[] args) { System.out.println(Defaults.show()); } }
        """;
    App plain = App.of(source);
    assertThat(plain.build().succeeded().err())
        .contains("default locale", "default time zone", "default charset", "Main.java:2");
    assertThat(plain.split().env("TZ", "Asia/Tokyo").run().lines()).containsExactly("1.5 UTC 2");

    App french =
        App.of(source)
            .configured("locale = 'fr-FR'\ntimezone = 'Europe/Paris'\ncharset = 'ISO-8859-1'");
    assertThat(french.build().succeeded().err()).isEmpty();
    assertThat(french.split().run().lines()).containsExactly("1,5 Europe/Paris 1");
  }

  @Test
  @Thorough
  void keepAndResourcesAddWhatOnlyReflectionReaches() {
    Map<String, byte[]> entries =
        App.compile(
            17,
            List.of(),
            """
            class Plugin { @Override public String toString() { return "plugin"; } }
            @Trusted class Loader {
              static String load(String name, String file) throws Exception {
                return Class.forName(name).getDeclaredConstructor().newInstance() + " " + Loader.class.getResourceAsStream(file).read();
              }
            }
            public class Main {
              public static void main(String[] args) throws Exception { System.out.println(Loader.load("app.Plugin", "a.bin")); }
            }
            """);
    entries.put("app/a.bin", new byte[] {42});
    App reflective = App.of(entries);
    assertThat(reflective.build().succeeded().err())
        .contains("Class#forName", "under keep", "under resources", "Main.java:4");
    assertThat(reflective.split().run().err()).contains("app.Plugin was left out");

    reflective.configured("keep = ['app.Plugin']\nresources = ['app/*.bin']").built();
    assertThat(reflective.split().run().lines()).containsExactly("plugin 42");
  }
}
