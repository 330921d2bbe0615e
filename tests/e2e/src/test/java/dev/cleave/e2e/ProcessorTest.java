package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** Mistakes that source shows are errors of {@code javac}. */
class ProcessorTest {
  private static Result compile(String source) {
    Path folder = Io.scratch();
    Path processor = Command.ROOT.resolve("processor/target/classes");
    return new Command(
            Command.JDK_25.resolve("bin/javac"),
            "-J-XX:TieredStopAtLevel=1",
            "-cp",
            App.API,
            "-processorpath",
            processor + ":" + App.API,
            "-d",
            folder,
            Io.write(folder.resolve("Main.java"), source))
        .run();
  }

  @Test
  void eachMistakeIsAnErrorOnItsLine() {
    Result result =
        compile(
            """
            import dev.cleave.*; import java.util.*;
            @Trusted class Safe {
              public byte[] key;
              public void serve(java.net.Socket socket) {}
              @Entry List<Thread> threads() { return null; }
              public static final int SIZE = 1; public static final Safe ONE = new Safe(); byte[] near;
              public java.time.Instant fine(Map<String, byte[]> a, java.io.InputStream b, Runnable c, Exception d, Object e, ArrayList<Long> f) { return null; }
              void inside(Thread thread) {} @SuppressWarnings("cleave") public int known;
            }
            @Trusted interface Marked {}
            @Untrusted class Trouble extends Exception {}
            @Trusted @Neutral class Both {}
            record Job(String name, List<Job> next, Thread thread) {} record Tree(List<Tree> below) {}
            @Trusted class Queue { public void add(Job job) {} public void plant(Tree tree) {} }
            @Trusted class Far { @Remote static void fit() {} @Remote void virtual() {} }
            """);
    assertThat(
            result
                .err()
                .lines()
                .filter(line -> line.contains("error:"))
                .map(line -> line.replaceFirst(".*Main.java:", "")))
        .satisfiesExactlyInAnyOrder(
            line -> assertThat(line).startsWith("3:").contains("Make it private"),
            line -> assertThat(line).startsWith("4:").contains("java.net.Socket cannot cross"),
            line -> assertThat(line).startsWith("5:").contains("java.lang.Thread cannot cross"),
            line -> assertThat(line).startsWith("10:").contains("an interface cannot be trusted"),
            line -> assertThat(line).startsWith("11:").contains("an exception cannot be untrusted"),
            line -> assertThat(line).startsWith("12:").contains("two of Cleave's marks"),
            line -> assertThat(line).startsWith("14:").contains("java.lang.Thread cannot cross"),
            line -> assertThat(line).startsWith("15:").contains("Make it static"));
  }

  @Test
  void theGuidesProgramCompiles() {
    assertThat(compile(Guide.snippets("java").getFirst()).succeeded().err()).isEmpty();
  }
}
