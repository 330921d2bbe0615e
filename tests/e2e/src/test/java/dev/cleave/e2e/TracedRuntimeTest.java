package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

/**
 * An image made from a trace of calm calls still has the runtime's rare paths. The trusted methods
 * are so small that the calm run covers them, and only their inputs make the storm. Its argument
 * {@code record} serves to renew {@code rare-paths.txt}.
 */
class TracedRuntimeTest {
  static final String SOURCE =
      """
      import java.util.concurrent.*;
      import java.util.function.*;
      class Trouble extends RuntimeException {
        final int code;
        private long a; private double b; private float c; private boolean d; private char e; private byte f; private short g; private String h = "h";
        Trouble(int code) { super("trouble", new Error("cause")); this.code = code; }
      }
      class Parcel { private long weight = 3; private String label = "\\u20ac"; Parcel next; }
      record Point(int x, double y, String name) {}
      @Trusted class Safe {
        static int divide(int a, int b) { return a / b; }
        static int at(int[] numbers, int index) { return numbers[index]; }
        static int make(int count) { return new long[count].length; }
        static int dive(int depth) { return depth == 0 ? 0 : 1 + dive(depth - 1); }
        static int back(IntSupplier host) { return host.getAsInt(); }
        static byte[] echo(byte[] bytes) { return bytes; }
        static String echo(String text) { return text; }
        static Parcel echo(Parcel parcel) { return parcel; }
        static List<Point> echo(List<Point> points) { return points; }
        static void sleep(long millis) throws InterruptedException { Thread.sleep(millis); }
        static void say(String text) { System.out.println(text); System.err.print(""); }
        static void end(int status) { if (status != 0) System.exit(status); }
        Safe self() { return this; }
        // What the runtime does as it reports a removed method or stops, which no trace can record.
        static void report() throws Exception {
          StackTraceElement top = new Throwable().getStackTrace()[0];
          var quiet = new java.io.PrintStream(new java.io.BufferedOutputStream(new java.io.FileOutputStream(java.io.FileDescriptor.err)), true, java.nio.charset.StandardCharsets.UTF_8);
          quiet.println(new StringBuilder(top.getClassName()).append(top.getModuleName()).append(top.getMethodName()).append('\\u20ac').toString());
          quiet.println("plain");
        }
      }
      public class Main {
        interface Step { Object run() throws Exception; }
        static void attempt(Step step) {
          try { System.out.println(step.run()); }
          catch (Throwable e) { System.out.println(e + " " + e.getCause() + " " + e.getSuppressed().length); }
        }
        static Object together(ExecutorService threads, int count) throws Exception {
          List<Future<Integer>> all = new ArrayList<>();
          for (int i = 0; i < count; i++) all.add(threads.submit(() -> { Safe.sleep(2); return Safe.back(() -> Safe.divide(4, 2)); }));
          int sum = 0;
          for (Future<Integer> one : all) sum += one.get();
          threads.shutdown();
          return sum;
        }
        public static void main(String[] args) throws Exception {
          boolean storm = args.length > 0;
          int n = storm ? 30_000 : 1;
          attempt(() -> Safe.divide(1, storm ? 0 : 1));
          attempt(() -> Safe.at(new int[1], storm ? 7 : 0));
          attempt(() -> Safe.at(storm ? null : new int[1], 0));
          attempt(() -> Safe.make(storm ? -1 : 1));
          attempt(() -> Safe.make(storm ? 1 << 28 : 1));
          attempt(() -> Safe.dive(storm ? -1 : 1));
          attempt(() -> Safe.back(() -> 1 / (storm ? 0 : 1)));
          attempt(() -> Safe.back(() -> {
            if (!storm) return 1;
            Trouble trouble = new Trouble(7);
            trouble.addSuppressed(new java.io.UncheckedIOException(new java.nio.file.NoSuchFileException("a", "b", "c")));
            trouble.addSuppressed(new java.text.ParseException("text", 1));
            trouble.addSuppressed(new java.io.InterruptedIOException());
            throw trouble;
          }));
          attempt(() -> Safe.back(() -> storm ? new long[Integer.MAX_VALUE].length : 1));
          for (int size : storm ? new int[] {0, 3, 67, 9_001, 20_001, 3_000_001, 9_000_000} : new int[] {1}) {
            attempt(() -> Safe.echo(new byte[size]).length + Safe.echo((size % 2 == 0 ? "a" : "\\u20ac").repeat(size / 4)).length());
          }
          attempt(() -> {
            Parcel parcel = new Parcel();
            parcel.next = storm ? parcel : null;
            for (int i = 0; i < n; i++) { Parcel more = new Parcel(); more.next = parcel; parcel = more; }
            return Safe.echo(parcel).next != null;
          });
          for (int count : new int[] {n, storm ? 300_000 : 1}) {
            attempt(() -> Safe.echo(new ArrayList<>(Collections.nCopies(count, new Point(1, 2, "p")))).size());
          }
          for (int i = 0; i < n; i++) { Safe.back(new Safe().self()::hashCode); Safe.echo(new Parcel()); }
          Safe released = new Safe();
          if (storm) { System.gc(); Enclave.release(released); }
          attempt(() -> released.self() == released);
          attempt(() -> {
            Thread caller = Thread.currentThread();
            if (storm) CompletableFuture.delayedExecutor(50, TimeUnit.MILLISECONDS).execute(caller::interrupt);
            Safe.sleep(storm ? 60_000 : 1);
            return "slept";
          });
          if (storm) {
            attempt(() -> together(Executors.newFixedThreadPool(100), 1000));
            if (args[0].equals("record")) Safe.report();
            else attempt(() -> together((ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null), 100));
          }
          Safe.say(storm ? "\\u20ac" : "said");
          Safe.end(storm ? 3 : 0);
        }
      }
      """;

  @Test
  @Thorough
  void aCalmTraceIsEnoughForAStorm() {
    App app = App.of(SOURCE).configured("memory = '32M'\n[limits]\nobjects = 200_000");
    Command.cleave("trace", "app.jar", "--out", "calm.trace").in(app.folder()).run().succeeded();
    Result sound = app.built().split("storm").merged().run();
    assertThat(sound.status()).isEqualTo(3);
    assertThat(sound.out())
        .contains(
            "ArithmeticException",
            "StackOverflowError",
            "OutOfMemoryError",
            "app.Trouble",
            "InterruptedException")
        .contains("raise message", "raise objects", "2000\n200\n")
        .doesNotContain("left out");

    Result traced =
        app.built("--trace", "calm.trace", "--shred", "traced").split("storm").merged().run();
    assertThat(traced.out()).isEqualTo(sound.out());
    assertThat(traced.status()).isEqualTo(3);
  }
}
