package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** The agent that forbids trusted code outside an enclave. */
@Thorough
class GuardTest {
  private static final String AGENT = "-javaagent:" + Tools.jar("guard");

  private static Command guarded(Path jar, Object... arguments) {
    return Command.java(Command.jdk17(), "-XX:TieredStopAtLevel=1", AGENT, "-jar", jar)
        .with(arguments);
  }

  @Test
  void anUnsplitProgramStopsBeforeAnyTrustedCodeRuns() {
    App app =
        App.of(
            """
            @interface Note { String text(); Thread.State[] states(); Deprecated inner(); }
            @interface Holder { Trusted value(); }
            @Holder(@Trusted) class Mentions {
              static final long WIDE = 1L << 40;
              static Trusted field;
              static String text() { Runnable nothing = () -> {}; return "Ldev/cleave/Trusted;"; }
            }
            @Note(text = "first", states = {Thread.State.NEW}, inner = @Deprecated(since = "1")) @Trusted
            class Safe { static { System.out.println("initialized"); } static void open() {} }
            public class Main { public static void main(String[] a) {
              System.out.println(System.getProperty("cleave.production") + " " + Mentions.text());
              System.setErr(new java.io.PrintStream(java.io.OutputStream.nullOutputStream()));
              try { Safe.open(); } finally { System.out.println("went on"); }
            } }
            """);
    assertThat(app.unsplit().run().succeeded().lines()).contains("initialized", "went on");

    Result stopped = guarded(app.jar()).env("JAVA_TOOL_OPTIONS", "-Dcleave.production=false").run();
    stopped.refused("app.Safe is @Trusted", "app.jar", "host.jar");
    assertThat(stopped.lines()).containsExactly("true Ldev/cleave/Trusted;");
  }

  @Test
  void anUnsplitSpringBootJarStops() {
    guarded(SpringTest.JAR, "--spring.main.web-application-type=none")
        .run()
        .refused("com.example.tokenizer.Tokenizer is @Trusted", "spring-tokenizer.jar");
  }

  @Test
  void aSplitProgramRuns() {
    Command host = guarded(Vault.app().dist().resolve("host.jar"), "next");
    assertThat(host.env("CLEAVE_STATE", Vault.newState().toString()).run().succeeded().lines())
        .containsExactly("1");
  }

  @Test
  void anInlineProgramDoesNot() {
    App app =
        App.of(
                "@Trusted class Safe { static int one() { return 1; } } public class Main { public"
                    + " static void main(String[] a) { System.out.println(Safe.one()); } }")
            .inline();
    Result refused = guarded(app.dist().resolve("host.jar")).run();
    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.out()).isEmpty();
    assertThat(refused.err()).contains("inline").containsIgnoringCase("production");
  }
}
