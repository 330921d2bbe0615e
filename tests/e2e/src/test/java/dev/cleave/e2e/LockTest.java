package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import org.junit.jupiter.api.Test;

/** {@code cleave build --lock}. */
class LockTest {
  @SuppressWarnings("InlineFormatString") // The program reads best on its own.
  private static final String SOURCE =
      """
      import java.util.function.*;
      interface Item {}
      record Coin(int cents) implements Item {}
      record Note(String text, Item attached) implements Item {}
      class Gem implements Item { int carats; }
      interface Drawer { int size(); void empty(); }
      @Trusted class Safe {
        static String put(Item item) { return item.getClass().getSimpleName(); }
        static int putAll(List<Item> items) { return items.size(); }
        static String show(Object any) { return "shown"; }
        static int ask(IntSupplier host) { return host.getAsInt(); }
        static int spare() { return 0; }
        static Drawer drawer() { return new Drawer() { public int size() { return 3; } public void empty() {} }; }
      }
      public class Main { public static void main(String[] args) { %s } }
      """;

  private static final String FULL =
      """
      Safe.put(new Note("n", new Coin(1))); Safe.put(new Coin(2)); Safe.putAll(List.of(new Coin(3)));
      Safe.show(new int[] {1}); Safe.show("text"); Safe.ask(() -> 4); Safe.drawer().empty();
      System.out.println(Safe.drawer().size());
      """;

  private final Path lock = Io.scratch().resolve("cleave.lock");

  private Result build(String source) {
    return App.of(source).build("--backend", "inline", "--lock", lock);
  }

  @Test
  void aHostThatNeedsLessGetsTheSameImageAndOneThatNeedsMoreIsRefused() {
    App first = App.of(SOURCE.formatted(FULL)).inline("--lock", lock);
    assertThat(first.split().run().succeeded().lines()).containsExactly("3");
    String text = Io.read(lock);
    assertThat(text)
        .startsWith("cleave-lock 1\n")
        .contains("in  app.Safe#put(app.Item):1 as app.Item\n  app.Coin\n  app.Note\n")
        .doesNotContain("spare");
    Io.write(lock, text.replace("\n", "\r\n"));

    String less = "System.out.println(Safe.put(new Coin(2)));";
    App second = App.of(SOURCE.formatted(less)).builtAfresh("--backend", "inline", "--lock", lock);
    assertThat(second.measurement()).isEqualTo(first.measurement());
    assertThat(second.split().run().succeeded().lines()).containsExactly("Coin");

    build(SOURCE.formatted("Safe.put(new Gem()); Safe.spare();"))
        .refused(
            "+ entries: app.Safe#spare() -> int",
            "+ in  app.Safe#put(app.Item):1 as app.Item: app.Gem");
    assertThat(Io.read(lock)).isEqualTo(text.replace("\n", "\r\n"));
  }

  @Test
  @Thorough
  void anotherModulesExceptionsChangeTheLockOnlyIfTheHostNamesThem() {
    App.of(SOURCE.formatted(FULL)).inline("--lock", lock);
    assertThat(Io.read(lock))
        .contains("java.io.IOException")
        .doesNotContain("sun.", "jdk.internal");
    String dated =
        SOURCE.replace(
            "return \"shown\";",
            "if (any instanceof int[]) return \"shown\"; throw new"
                + " java.time.DateTimeException(\"late\", new java.sql.SQLException(\"why\"));");
    String host =
        "try { Safe.show(\"text\"); } catch (java.time.DateTimeException e) {"
            + " System.out.println(%s); }";
    App app = App.of(dated.formatted(host.formatted("e.getCause()"))).inline("--lock", lock);
    assertThat(app.split().run().succeeded().lines()).containsExactly("java.lang.Exception: why");
    build(dated.formatted(host.formatted("e.getCause() instanceof java.sql.SQLException")))
        .refused("+ out any java.lang.Throwable: java.sql.SQLException");
  }

  @Test
  @Thorough
  void aChangedLayoutOrALostEntryOrADamagedLockIsRefused() {
    App.of(SOURCE.formatted(FULL)).inline("--lock", lock);
    build(
            SOURCE
                .formatted("")
                .replace("Coin(int cents)", "Coin(long cents)")
                .replace("static int ask", "static int beg"))
        .refused("+ layouts: app.Coin(long cents)", "- entries: app.Safe#ask(");
    Io.write(lock, "<<<<<<< HEAD\n");
    build(SOURCE.formatted(FULL)).refused("does not start with cleave-lock 1");
  }
}
