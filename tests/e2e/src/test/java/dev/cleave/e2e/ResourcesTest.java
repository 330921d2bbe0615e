package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Memory, threads and handles across the wall, in an enclave of 96 MiB. */
@Thorough
class ResourcesTest {
  private static final String SOURCE =
      """
          import java.io.*; import java.lang.ref.*; import java.util.concurrent.*; import java.util.function.*;
          import java.lang.management.ManagementFactory; import javax.management.*; import javax.management.openmbean.*;
          @Trusted class Blob {
            static final List<WeakReference<Blob>> made = new ArrayList<>();
            static final List<long[]> hoard = new ArrayList<>();
            static final CountDownLatch gate = new CountDownLatch(1);
            static final Semaphore waiting = new Semaphore(0);
            final byte[] bytes;
            Runnable listener;
            Blob(int size) { bytes = new byte[size]; }
            int size() { return bytes.length; }
            void listen(Runnable listener) { this.listener = listener; made.add(new WeakReference<>(this)); }
            static boolean allFreed() { System.gc(); return made.stream().allMatch(ref -> ref.get() == null); }
            static void fillHeap() { List<long[]> all = new ArrayList<>(); while (true) all.add(new long[1000]); }
            static void leak() { while (true) hoard.add(new long[100]); }
            static void forget() { hoard.clear(); }
              static final List<Runnable> kept = new ArrayList<>();
              static void hold(Runnable listener) { kept.add(listener); }
              static int held() { return kept.size(); }
            static int await(int id) throws InterruptedException { waiting.release(); gate.await(); return id; }
            static int waiting() { return waiting.availablePermits(); }
            static void open() { gate.countDown(); }
            static String readOver(InputStream in) throws IOException {
              byte[] buffer = "secret-secret".getBytes("UTF-8");
              in.read(buffer, 2, 8);
              return new String(buffer, "UTF-8");
            }
            static int count(byte[] bytes) { return bytes.length; }
      static int nest(IntUnaryOperator back, int depth) { return back.applyAsInt(depth + 1) + 1; }
          }
          public class Main {
            static void until(BooleanSupplier done) throws InterruptedException {
              while (!done.getAsBoolean()) { System.gc(); Thread.sleep(20); }
            }
            static int nest(int depth) { return Blob.nest(Main::nest, depth); }
      static void attempt(Runnable call) {
              try { call.run(); System.out.println("done"); } catch (EnclaveException | OutOfMemoryError e) { System.out.println(e); }
            }
            public static void main(String[] args) throws Exception {
              switch (args[0]) {
                case "drop" -> {
                  long total = 0;
                  for (int i = 0; total < 6L << 30; i++) total += new Blob(i % 100 == 0 ? 20 << 20 : 1 << 20).size();
                  System.out.println(total >> 30);
                }
                case "captured" -> {
                  Blob blob = new Blob(1);
                  for (int i = 0; i < 200; i++) blob.listen(new byte[10 << 20]::hashCode);
                  System.out.println("done");
                }
                case "both" -> {
                  Object captured = new Object();
                  WeakReference<Object> onHost = new WeakReference<>(captured);
                  new Blob(1).listen(captured::hashCode);
                  captured = null;
                  until(() -> Blob.allFreed() && onHost.get() == null);
                  System.out.println("freed");
                }
                case "cycle" -> {
                  Blob blob = new Blob(1);
                  blob.listen(blob::size);
                  Enclave.release(blob);
                  Enclave.release("not a proxy");
                  System.out.println(Blob.allFreed());
                  attempt(blob::size);
                }
                case "full" -> {
                  attempt(Blob::fillHeap);
                  attempt(Blob::leak);
                  attempt(Blob::forget);
                  attempt(() -> Blob.count(new byte[30 << 20]));
                  System.out.println(new Blob(10 << 20).size());
                }
                case "virtual" -> {
                  List<Future<Integer>> calls = new ArrayList<>();
                  try (ExecutorService threads = Executors.newVirtualThreadPerTaskExecutor()) {
                    for (int i = 0; i < 20_000; i++) { int id = i; calls.add(threads.submit(() -> Blob.await(id))); }
                    while (Blob.waiting() < 20_000) Thread.sleep(20);
                    Blob.open();
                  }
                  long right = 0;
                  for (int i = 0; i < calls.size(); i++) right += calls.get(i).get() == i ? 1 : 0;
                  System.out.println(right);
                }
                case "crowd" -> {
                  CompletableFuture<String> refusal = new CompletableFuture<>();
                  for (int i = 0; i < 13_000; i++) {
                    Thread.startVirtualThread(() -> {
                      try { Blob.await(0); } catch (EnclaveException | InterruptedException e) { refusal.complete(e.getMessage()); }
                    });
                  }
                  System.out.println(refusal.get());
                  Blob.open();
                }
                case "runaway" -> Thread.startVirtualThread(() -> {
                    try { nest(0); } catch (StackOverflowError e) { System.out.println(Blob.count(new byte[3])); }
                  }).join();
                  case "handles" -> {
                    List<Blob> held = new ArrayList<>();
                    attempt(() -> { while (true) held.add(new Blob(1)); });
                    System.out.println(held.size());
                    List<Runnable> listeners = new ArrayList<>();
                    attempt(() -> { while (true) Blob.hold(listeners::size); });
                    System.out.println(Blob.held());
                  }
                  case "buffer" -> System.out.println(Blob.readOver(new InputStream() {
                  @Override public int read() { throw new AssertionError(); }
                  @Override public int read(byte[] buffer, int offset, int length) {
                    System.out.println(Arrays.equals(buffer, new byte[buffer.length]));
                    buffer[offset] = '!';
                    return 1;
                  }
                }));
                default -> {
                  Blob kept = new Blob(1);
                  for (int i = 0; i < 1234; i++) Blob.count(new byte[100]);
                  MBeanServer server = ManagementFactory.getPlatformMBeanServer();
                  ObjectName any = new ObjectName("dev.cleave:type=Boundary,*");
                  until(() -> !server.queryNames(any, null).isEmpty());
                  for (CompositeData entry : (CompositeData[]) server.getAttribute(server.queryNames(any, null).iterator().next(), "Entries")) {
                    System.out.println(entry.get("name") + " " + entry.get("calls") + " " + entry.get("liveHandles") + " "
                        + ((long) entry.get("bytes") > 123400) + " " + ((long) entry.get("meanNanos") > 0));
                  }
                  Thread.sleep(1500);
                  kept.size();
                }
              }
            }
          }
      """;

  private static App app;

  @BeforeAll
  static void build() {
    app = App.of(App.compile(25, List.of(), SOURCE)).configured("memory = '96M'").built();
  }

  private static List<String> run(String mode) {
    return app.split(mode).run().succeeded().lines();
  }

  @Test
  void aHostThatHardlyAllocatesCanDropSixGigabytes() {
    assertThat(run("drop")).containsExactly("6");
  }

  @Test
  void anEnclaveThatHardlyAllocatesDoesNotFillTheHostsHeap() {
    assertThat(app.split("captured").env("JDK_JAVA_OPTIONS", "-Xmx200m").run().succeeded().lines())
        .containsExactly("done");
  }

  @Test
  void droppingAProxyFreesItsObjectInBothDirections() {
    assertThat(run("both")).containsExactly("freed");
  }

  @Test
  void releaseFreesACycleThatSpansTheWall() {
    List<String> lines = run("cycle");
    assertThat(lines.get(0)).isEqualTo("true");
    assertThat(lines.get(1)).contains("EnclaveException", "it was released");
  }

  @Test
  void runningOutOfMemoryFailsOnlyThatCall() {
    List<String> lines = run("full");
    assertThat(lines.subList(0, 2)).allMatch(line -> line.startsWith("java.lang.OutOfMemoryError"));
    assertThat(lines.get(2)).isEqualTo("done");
    assertThat(lines.get(3)).contains("over the limit of " + (24 << 20), "message under [limits]");
    assertThat(lines.get(4)).isEqualTo("" + (10 << 20));
  }

  @Test
  void twentyThousandBlockedVirtualThreadsStarveNoOtherCall() {
    App roomy = App.of(App.compile(25, List.of(), SOURCE)).built();
    assertThat(roomy.split("virtual").run().succeeded().lines()).containsExactly("20000");
  }

  @Test
  void moreCallsThanTheHeapCanHoldAreRefused() {
    assertThat(run("crowd").getFirst())
        .contains("over the limit of 12288", "virtual-threads under [limits]");
  }

  @Test
  void runawayCallbacksOnAVirtualThreadOverflowItsStack() {
    assertThat(run("runaway")).containsExactly("3");
  }

  @Test
  void theHandleLimitHoldsInBothDirections() {
    App small =
        App.of(App.compile(25, List.of(), SOURCE)).configured("[limits]\nhandles = 50").inline();
    List<String> lines = small.split("handles").run().succeeded().lines();
    assertThat(List.of(lines.get(0), lines.get(2)))
        .allMatch(line -> line.contains("handles under [limits]"));
    assertThat(List.of(lines.get(1), lines.get(3))).containsExactly("50", "50");
  }

  @Test
  void aHostStreamNeverSeesWhatWasInTheBuffer() {
    assertThat(run("buffer")).containsExactly("true", "se!ret-secret");
  }

  @Test
  void operatorsSeeEachEntryThroughJmxJfrAndTheProfile() {
    Path recording = app.folder().resolve("recording.jfr");
    Result run =
        Command.cleave("run", "--profile", app.dist(), "--", "metrics")
            .env("JDK_JAVA_OPTIONS", "-XX:StartFlightRecording=filename=" + recording)
            .run()
            .succeeded();
    assertThat(run.lines())
        .contains("app.Blob#count(byte[]) 1234 0 true true", "app.Blob#<init>(int) 1 1 false true");
    assertThat(run.err()).containsPattern("busiest entries\n.*\n +1,234 .* app.Blob#count");
    assertThat(Io.get(() -> jdk.jfr.consumer.RecordingFile.readAllEvents(recording)))
        .anyMatch(
            event ->
                event.getEventType().getName().equals("dev.cleave.Entry")
                    && event.getLong("calls") == 1234
                    && event.getLong("bytes") > 123_400);
  }
}
