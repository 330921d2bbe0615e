package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** A trusted bean in plain Spring, with Logback. */
@Thorough
class BeansTest {
  @SuppressWarnings("InlineFormatString") // The program reads best on its own.
  private static final String SOURCE =
      """
      import org.springframework.context.*; import org.springframework.context.annotation.*;
      import org.springframework.stereotype.*; import org.springframework.web.server.ResponseStatusException;
      class Ledger { int count; void add() { count++; } }
      interface Audit { void note(String text); }
      record Used(List<String> what, int times) {}
      record Details(Map<String, Object> all) {}
      @Component class Ears implements Audit {
        public void note(String text) { System.out.println(text); }
        @org.springframework.context.event.EventListener void hear(Record event) { System.out.println(event); }
      }
      @Trusted @Service class Safe {
        private static final org.slf4j.Logger LOG = org.slf4j.LoggerFactory.getLogger(Safe.class);
        @org.springframework.beans.factory.annotation.Autowired private Ledger ledger;
        private final Audit audit; private final ApplicationEventPublisher events;
        Safe(Audit audit, ApplicationEventPublisher events) { this.audit = audit; this.events = events; }
        void use() {
          LOG.debug("hidden"); LOG.warn("used {} {}", 1, "{}", new Error("why"));
          ledger.add(); audit.note("noted");
          events.publishEvent(%s);
          throw new ResponseStatusException(org.springframework.http.HttpStatus.FORBIDDEN);
        }
      }
      @Configuration @ComponentScan public class Main {
        @Bean Ledger ledger() { return new Ledger(); }
        public static void main(String[] a) {
          ((ch.qos.logback.classic.Logger) org.slf4j.LoggerFactory.getLogger("ROOT")).setLevel(ch.qos.logback.classic.Level.INFO);
          var beans = new AnnotationConfigApplicationContext(Main.class);
          try { beans.getBean(Safe.class).use(); } catch (ResponseStatusException e) { System.out.println(e.getStatusCode().value()); }
          System.out.println(beans.getBean(Ledger.class).count);
          System.out.println("the proxy's field: " + org.springframework.util.ReflectionUtils.findField(Safe.class, "audit"));
        }
      }
      """;

  private static List<Path> jars;

  @BeforeAll
  static void unpackSpring() {
    Path folder = Io.scratch();
    new Command("unzip", "-qj", SpringTest.JAR, "BOOT-INF/lib/*", "-d", folder).run().succeeded();
    jars =
        Stream.of(folder.toFile().listFiles())
            .filter(
                jar ->
                    jar.getName()
                        .matches(
                            "(spring-(?!boot)|commons-logging|micrometer|logback|slf4j-api).*"))
            .map(File::toPath)
            .sorted()
            .toList();
  }

  /** From a class folder, whose packages Spring must still be able to scan. */
  private static App publishing(String event) {
    App app = App.of(App.compile(17, jars, SOURCE.formatted(event)));
    new Command("unzip", "-q", app.jar(), "-d", app.folder().resolve("classes")).run().succeeded();
    return app;
  }

  private static Result build(App app, String backend) {
    return Command.cleave("build", "classes", "--out", "dist", "--backend", backend)
        .with("-cp", App.classPath(jars))
        .in(app.folder())
        .run();
  }

  @Test
  void beansAndLogbackStayOnTheHostAndAnEventAndAStatusCross() {
    App app = publishing("new Used(List.of(\"key\"), 2)");
    assertThat(build(app, "process").succeeded().err()).isEmpty();
    assertThat(app.entries()).hasSize(3);
    assertThat(app.split().run().succeeded().out())
        .endsWith(
            """
            [main] WARN app.Safe -- used 1 {}
            java.lang.Error: why
            noted
            Used[what=[key], times=2]
            403
            1
            the proxy's field: null
            """)
        .doesNotContain("hidden");
    assertThat(Io.unzip(app.dist().resolve("enclave/classes.jar")).keySet())
        .noneMatch(name -> name.contains("logback"));
  }

  @Test
  void anEventThatMayHoldAnythingGetsOneErrorWhoseFixWorks() {
    App app = publishing("new Details(Map.of(\"times\", 2))");
    Result refused = build(app, "inline");
    refused.refused("Main.java:19", "[profiles] \"app.Details#all[]\"");
    assertThat(refused.err().lines()).hasSize(2);

    app.configured("[profiles]\n'app.Details#all[]' = ['java.lang.Integer']");
    build(app, "inline").succeeded();
    assertThat(app.split().run().succeeded().out()).contains("Details[all={times=2}]");
  }
}
