package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** What is deployed: one file, several libraries, a WAR, a module. */
class PackagingTest {

  private static Path libraryJar(String name, String source) {
    Path jar = Io.scratch().resolve(name + ".jar");
    Io.jar(jar, compile(name, List.of(), source));
    return jar;
  }

  /** The public class {@code Api} in a package of that name. */
  private static Map<String, byte[]> compile(String name, List<Path> classPath, String source) {
    return App.javac(17, classPath, Map.of("Api.java", "package " + name + "; " + source));
  }

  private static Path splitLibrary(String name, Object... options) {
    Path out = Io.scratch();
    Path jar =
        libraryJar(
            name,
            """
            public class Api { public static String ask() { return new Safe().count(new Step(2)) + " " + Safe.where(); } }
            record Step(int size) {}
            @dev.cleave.Trusted class Safe {
              static int total;
              int count(Step step) { return total += step.size(); }
              static String where() { return "%s " + dev.cleave.Enclave.isInside(); }
            }\
            """
                .formatted(name));
    assertThat(
            Command.cleave("build", jar, "--library", "--backend", "inline", "--out", out)
                .with(options)
                .run()
                .succeeded()
                .err())
        .isEmpty();
    return out.resolve("host.jar");
  }

  @Test
  void severalSplitLibrariesShareOneJvm() {
    List<Path> libraries =
        List.of(
            splitLibrary("one", "--pack"), splitLibrary("two", "--pack"), splitLibrary("three"));
    App user =
        App.of(
            App.compile(
                17,
                libraries,
                "public class Main { public static void main(String[] a) {"
                    + " System.out.println(List.of(one.Api.ask(), two.Api.ask(), three.Api.ask(),"
                    + " one.Api.ask())); } }"));
    String classPath =
        Stream.concat(Stream.of(user.jar()), libraries.stream())
            .map(Path::toString)
            .collect(joining(":"));
    assertThat(
            Command.java(Command.jdk17(), "-cp", classPath, "app.Main")
                .env("CLEAVE_CACHE", Io.scratch().toString())
                .run()
                .succeeded()
                .lines())
        .containsExactly("[2 one true, 2 two true, 2 three true, 4 one true]");
  }

  @Test
  @Thorough
  void aProgramThatUsesASplitLibraryCanBeSplitToo() {
    Path jar =
        libraryJar(
            "vault",
            "@dev.cleave.Trusted public class Api { static int calls; public int next() { return"
                + " ++calls; } public void take(Thread t) {} }");
    Path out = Io.scratch();
    Command.cleave("build", jar, "--library", "--pack", "--backend", "inline", "--out", out)
        .run()
        .succeeded();
    App user =
        App.of(
            App.compile(
                17,
                List.of(jar),
                """
                @Trusted class Safe { static int ask() { return new vault.Api().next(); } }
                public class Main { public static void main(String[] a) { System.out.println(new vault.Api().next() + " " + Safe.ask()); } }
                """));
    assertThat(user.inline("-cp", out.resolve("host.jar")).entries())
        .containsExactly("app.Safe#ask()");
    assertThat(user.split().env("CLEAVE_CACHE", Io.scratch().toString()).run().succeeded().lines())
        .containsExactly("1 2");
  }

  @Test
  @Thorough
  void aPackedLibraryTakesAlongTheProxiesOfItsOwnLibraries() {
    Path vault =
        libraryJar(
            "vault",
            "@dev.cleave.Trusted public class Api { public static int one() { return 1; } }");
    Path front =
        Io.jar(
            Io.scratch().resolve("front.jar"),
            compile(
                "front",
                List.of(vault),
                "public class Api { public int ask() { return vault.Api.one(); } }"));
    Path out = Io.scratch();
    assertThat(
            Command.cleave(
                    "build",
                    front,
                    "-cp",
                    vault,
                    "--library",
                    "--pack",
                    "--backend",
                    "inline",
                    "--out",
                    out)
                .run()
                .succeeded()
                .err())
        .contains("vault.jar", "Leave the original off");
    assertThat(Io.unzip(out.resolve("host.jar"))).containsKey("vault/Api.class");
  }

  @Test
  void aModularApplicationRunsOnTheModulePath() {
    Path api = Path.of(Command.cleave("classpath").run().succeeded().out().strip());
    Path data = Io.scratch().resolve("data.jar");
    Io.jar(
        data,
        App.javac(
            17,
            List.of(),
            Map.of(
                "module-info.java",
                "module data { exports data; }",
                "Note.java",
                "package data; public class Note { private final String text; public"
                    + " Note(String t) { text = t; } public String text() { return text; }"
                    + " }")));
    App app =
        App.of(
            App.javac(
                17,
                List.of(api, data),
                Map.of(
                    "module-info.java",
                    "module app { requires static dev.cleave; requires data; }",
                    "Main.java",
                    """
                    package app;
                    import data.Note;
                    @dev.cleave.Trusted class Safe { Note shout(Note note, java.util.function.IntSupplier n) { return new Note(note.text() + 1 / n.getAsInt()); } }
                    public class Main { public static void main(String[] a) {
                      System.out.println(Main.class.getModule() + " " + new Safe().shout(new Note("hi"), () -> 1).text());
                      try { new Safe().shout(new Note(""), () -> 0); } catch (ArithmeticException e) { System.out.println(e); }
                    } }\
                    """)));
    app.inline("--classpath", data + ":" + api);
    for (Path jdk : List.of(Command.jdk17(), Command.JDK_25)) {
      assertThat(
              Command.java(jdk, "-p", "dist/host.jar:dist/lib", "-m", "app/app.Main")
                  .in(app.folder())
                  .run()
                  .succeeded()
                  .lines())
          .containsExactly("module app hi1", "java.lang.ArithmeticException: / by zero");
    }
    assertThat(app.split().run().succeeded().out()).startsWith("unnamed module");
    assertThat(Command.cleave("measure", app.dist()).run().succeeded().lines())
        .containsExactly(app.measurement());
  }

  @Test
  @Thorough
  void aWarRunsInAServletContainer() {
    Path trusted =
        libraryJar(
            "vault",
            "@dev.cleave.Trusted public class Api { public static String where() { return \"inside"
                + " \" + dev.cleave.Enclave.isInside(); } }");
    Map<String, byte[]> war = new TreeMap<>();
    compile(
            "web",
            List.of(Tomcat.JAR, trusted),
            """
            import jakarta.servlet.http.*;
            @jakarta.servlet.annotation.WebServlet("/where") public class Api extends HttpServlet {
              @Override protected void doGet(HttpServletRequest in, HttpServletResponse out) throws java.io.IOException { out.getWriter().print(vault.Api.where()); }
            }\
            """)
        .forEach((name, bytes) -> war.put("WEB-INF/classes/" + name, bytes));
    war.put("WEB-INF/lib/vault.jar", Io.get(() -> Files.readAllBytes(trusted)));
    war.put("page.txt", "static".getBytes(UTF_8));
    Path file = Io.scratch().resolve("shop.war");
    Io.jar(file, war);
    Path out = Io.scratch();
    Result build =
        Command.cleave("build", file, "--backend", "inline", "--out", out).run().succeeded();
    assertThat(build.err()).isEmpty();

    try (Command.Running tomcat =
        Tomcat.start(
            List.of(),
            "tomcat.setAddDefaultWebXmlToWebapp(false); Context web = tomcat.addWebapp(\"/shop\","
                + " \""
                + out.resolve("host.war")
                + "\");Tomcat.addServlet(web, \"files\","
                + " \"org.apache.catalina.servlets.DefaultServlet\");"
                + " web.addServletMappingDecoded(\"/\", \"files\");")) {
      Web web = Web.of(tomcat, "port ");
      assertThat(web.text("/shop/where", "")).isEqualTo("200 inside true");
      assertThat(web.text("/shop/page.txt", "")).isEqualTo("200 static");
    }
    Command.cleave("build", out.resolve("host.war"), "--out", Io.scratch())
        .run()
        .refused("already split");
  }
}
