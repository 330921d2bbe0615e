package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/**
 * What the build works out about each place, and what it says where a split would change behaviour.
 */
@Thorough
class ProfileTest {
  private static final String SOURCE =
      """
      record Token(String id) {} record Other(int n) {}
      sealed interface Shape { record Dot() implements Shape {} record Line(int length) implements Shape {} }
      class Parcel { Object content; Parcel(Object content) { this.content = content; } }
      @Untrusted class Source { static Object next() { return new Other(1); } }
      @Trusted class Safe {
        static String any(Object value) { return "" + value + Source.next(); }
        static int names(List<String> names) { return names.size(); }
        static String draw(Shape shape) { return "" + shape; }
        static String open(Parcel parcel) { return "" + parcel.content; }
        static String hidden(Object value) { return "" + value; }
      }
      public class Main {
        static Object relay(Object value) { return value; }
        public static void main(String[] args) {
          List<Object> all = List.of(new Other(2), new Shape.Line(1));
          System.out.println(Safe.any(relay(new Token("t"))) + Safe.names(List.of("a")) + Safe.draw(new Shape.Dot()) + Safe.open(new Parcel("text")));
          for (Object value : all) {
            try { System.out.println(Safe.hidden(value)); } catch (EnclaveException e) { System.out.println(e.getMessage()); }
          }
        }
      }
      """;

  private static List<String> profile(App app, String call, String path) {
    JsonObject found =
        Stream.of("entries", "callsOut")
            .flatMap(list -> app.report().getAsJsonArray(list).asList().stream())
            .map(JsonElement::getAsJsonObject)
            .filter(entry -> entry.get("name").getAsString().startsWith(call))
            .findFirst()
            .orElseThrow();
    return found.getAsJsonObject("profile").getAsJsonArray(path).asList().stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  @Test
  void eachPlaceTakesOnlyWhatTheProgramPutsThere() {
    App app = App.of(SOURCE);
    Result build = app.build("--backend", "inline").succeeded();
    assertThat(profile(app, "app.Safe#any", "parameter 1")).containsExactly("app.Token");
    assertThat(profile(app, "app.Safe#names", "parameter 1 > element"))
        .containsExactly("java.lang.String");
    assertThat(profile(app, "app.Safe#draw", "parameter 1")).containsExactly("app.Shape$Dot");
    assertThat(profile(app, "app.Safe#open", "parameter 1 > content"))
        .containsExactly("java.lang.String");
    assertThat(profile(app, "app.Source#next", "result")).containsExactly("app.Other");
    assertThat(profile(app, "app.Safe#hidden", "parameter 1"))
        .contains("app.Other", "app.Shape$Line", "java.lang.String");
    assertThat(build.err())
        .containsOnlyOnce("cannot follow")
        .contains("Main.java:10", "\"app.Safe#hidden:1\"");
    assertThat(app.split().run().out()).isEqualTo(app.unsplit().run().out());
  }

  @Test
  void aContainerHoldsOnlyWhatTheProgramPutsIntoIt() {
    App app =
        App.of(
            """
            record Token(String id) {}
            record Other(int n) {}
            @Trusted class Safe {
              static String fixed(List<Object> all) { return "" + all; }
              static String filled(Map<Object, Object> all) { return "" + all; }
              static String spread(Object... all) { return Arrays.toString(all); }
              static String leaked(List<Object> all) { return "" + all; }
            }
            public class Main {
              static List<Object> kept;
              static void fill(Map<Object, Object> into) { into.put("b", new Other(2)); }
              public static void main(String[] args) {
                Map<Object, Object> map = new TreeMap<>();
                map.put("a", 1);
                fill(map);
                List<Object> list = new ArrayList<>();
                kept = list;
                kept.add(new Other(3));
                System.out.println(Safe.fixed(List.of(List.of(new Token("t")))) + Safe.filled(map));
                System.out.println(Safe.spread(new Token("u"), 2L) + Safe.leaked(list));
              }
            }
            """);
    assertThat(app.build("--backend", "inline").succeeded().err())
        .containsOnlyOnce("cannot follow")
        .contains("\"app.Safe#leaked:1[]\"");
    assertThat(profile(app, "app.Safe#fixed", "parameter 1 > element > element"))
        .containsExactly("app.Token");
    assertThat(profile(app, "app.Safe#filled", "parameter 1 > element"))
        .containsExactly("app.Other", "java.lang.Integer", "java.lang.String");
    assertThat(profile(app, "app.Safe#spread", "parameter 1 > element"))
        .containsExactly("app.Token", "java.lang.Long");
    assertThat(app.split().run().out()).isEqualTo(app.unsplit().run().out());

    app.configured("[profiles]\n'app.Safe#leaked:1[]' = ['app.Other']");
    assertThat(app.build("--backend", "inline").succeeded().err()).isEmpty();
    assertThat(profile(app, "app.Safe#leaked", "parameter 1 > element"))
        .containsExactly("app.Other");
  }

  @Test
  void theConfigurationSetsAProfileThatTheBuildCannotSee() {
    App app = App.of(SOURCE).configured("[profiles]\n'app.Safe#hidden:1' = ['app.Other']");
    assertThat(app.build("--backend", "inline").succeeded().err()).isEmpty();
    List<String> lines = app.split().run().succeeded().lines();
    assertThat(lines.get(1)).isEqualTo("Other[n=2]");
    assertThat(lines.get(2)).contains("app.Shape$Line cannot cross");
    app.configured("\n[profiles]\n'app.Safe#hidden:2' = ['app.Other']")
        .build()
        .refused("cleave.toml:3", "no such parameter");
  }

  @Test
  void theBuildSaysWhereASplitWouldChangeBehaviour() {
    App app =
        App.of(
                """
                class Stats { static int calls; static final List<String> LOG = new ArrayList<>(); static final int[] TABLE = {1}; }
                class Cart { private final List<String> items = new ArrayList<>(); List<String> items() { return items; } }
                @Trusted class Safe {
                  final java.util.concurrent.locks.Lock lock = new java.util.concurrent.locks.ReentrantLock();
                  void fill(byte[] bytes) { Arrays.fill(bytes, (byte) Stats.TABLE[0]); }
                  void add(Cart cart) { helper(cart); }
                  private void helper(Cart cart) { cart.items().add("x"); }
                  void marked(@InOut int[] numbers, int[] configured) { numbers[0]++; configured[0]++; }
                  void count() { Stats.calls++; }
                  int logged(List<String> copy) { new ArrayList<>(copy).add("y"); return Stats.LOG.size(); }
                  void hold() { lock.lock(); }
                }
                public class Main {
                  public static void main(String[] args) {
                    Safe safe = new Safe();
                    synchronized (safe) { safe.fill(new byte[Stats.TABLE[0]]); }
                    Stats.LOG.add("start");
                    int[] first = {1}, second = {5};
                    safe.add(new Cart()); safe.marked(first, second); safe.count(); safe.logged(List.of()); safe.hold();
                    System.out.println(Stats.calls + " " + first[0] + " " + second[0]);
                  }
                }
                """)
            .configured("inout = ['app.Safe#marked:2']");
    assertThat(
            app.build("--backend", "inline")
                .succeeded()
                .err()
                .lines()
                .filter(line -> line.startsWith("warning"))
                .map(
                    line ->
                        line.replaceAll(
                            ".*?Main.java:(\\d+)\\): (\\S+ \\S+ \\S+ \\S+).*", "$1 $2")))
        .containsExactlyInAnyOrder(
            "5 this changes parameter 1",
            "6 this changes parameter 1",
            "9 this changes the static",
            "11 this lock is still",
            "16 this locks, waits on",
            "17 this changes the static");
    assertThat(app.split().run().lines()).containsExactly("0 2 6");
  }

  @Test
  void aWriteIsSeenThroughLambdasViewsAndFields() {
    App app =
        App.of(
            """
            class Box { int n; void add() { n++; } }
            @Trusted class Safe { Box kept; final Box own = new Box();
              void each(List<Box> boxes) { boxes.stream().filter(box -> box.n == 0).forEach(Box::add); }
              void into(List<String> out) { List.of("a").forEach(out::add); }
              void view(byte[] bytes) { java.nio.ByteBuffer.wrap(bytes).putInt(7); }
              void keep(Box box) { kept = box; }
              void later() { kept.add(); }
              void update(java.util.function.Consumer<Box> change) { change.accept(own); }
              int sum(List<Box> boxes) { int[] sum = {0}; boxes.forEach(box -> sum[0] += box.n); return sum[0]; }
            }
            public class Main { public static void main(String[] args) {
              Safe safe = new Safe(); List<Box> boxes = List.of(new Box());
              safe.each(boxes); safe.into(new ArrayList<>()); safe.view(new byte[4]); safe.keep(new Box()); safe.later();
              safe.update(box -> box.n = 2);
              boxes.forEach(box -> box.n = safe.sum(boxes));
            } }
            """);
    assertThat(
            app.build("--backend", "inline")
                .succeeded()
                .err()
                .lines()
                .filter(line -> line.contains("which is a copy"))
                .map(line -> line.replaceAll(".*?Main.java:(\\d+).*", "$1")))
        .containsExactlyInAnyOrder("3", "4", "5", "6", "14");
  }

  @Test
  void aCollectorIsRefusedBecauseItsContainerWouldBeCopied() {
    App.of(
            """
            import java.util.stream.*;
            @Trusted class Safe { static <R, A> R names(Collector<String, A, R> into) { return Stream.of("a").collect(into); } }
            public class Main { public static void main(String[] args) { Safe.names(Collectors.toList()); } }
            """)
        .build()
        .refused("Collector", "collect it on the collector's side");
  }

  @Test
  void trustedCodeMayNotTouchAnUntrustedField() {
    App.of(
            """
            class Log { int lines; }
            @Trusted class Safe { static int peek(Log log) { return log.lines; } }
            public class Main { public static void main(String[] args) { Safe.peek(new Log()); } }
            """)
        .configured("untrusted = ['app.Log']")
        .build()
        .refused("app.Safe.peek(Main.java:2)", "app.Log.lines, which exists only on the host");
  }
}
