package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.e2e.Command.Running;
import java.io.IOException;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.parallel.Execution;
import org.junit.jupiter.api.parallel.ExecutionMode;

/**
 * What every back end must do with one program, which is built and started once. The unsplit
 * program is the oracle.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Execution(ExecutionMode.SAME_THREAD)
abstract class Conformance {
  private static final String SOURCE =
      """
      import java.io.*; import java.net.*; import java.nio.*; import java.nio.channels.*; import java.nio.file.*;
      import java.util.concurrent.*; import java.util.concurrent.atomic.*; import java.util.function.*;
      record Point(int x, String name) {}
      @Trusted class Box {
        private final AtomicLong sum = new AtomicLong();
        long add(long n) { return sum.addAndGet(n); }
        List<Point> moved(List<Point> points) { List<Point> out = new ArrayList<>(); for (Point p : points) out.add(new Point(p.x() + 1, p.name() + "\\u00e9")); return out; }
        byte[] reversed(byte[] in) { byte[] out = new byte[in.length]; for (int i = 0; i < in.length; i++) out[i] = in[in.length - 1 - i]; return out; }
        void fail() { throw new IllegalStateException("no", new IOException("cause")); }
        int down(int n, IntUnaryOperator back) { return n == 0 ? 0 : 1 + back.applyAsInt(n - 1); }
        long together(IntUnaryOperator back) throws InterruptedException {
          AtomicLong total = new AtomicLong(); List<Thread> threads = new ArrayList<>();
          for (int i = 0; i < 4; i++) { int n = i; threads.add(new Thread(() -> total.addAndGet(back.applyAsInt(n)))); }
          for (Thread t : threads) t.start();
          for (Thread t : threads) t.join();
          return total.get();
        }
        long now() { return System.currentTimeMillis(); }
        long random() { return new java.security.SecureRandom().nextLong(); }
        byte[] seal(byte[] data) { return Enclave.seal(data); }
        byte[] unseal(byte[] data) { return Enclave.unseal(data); }
        byte[] attest(byte[] data) { return Enclave.attest(data); }
        static Store store;
        String tally(String file) throws IOException {
          if (store == null) store = Store.open(Path.of(file), StoreKey.sealed(Sealing.MEASUREMENT));
          Blob blob = store.blob("b"); byte[] more = "in the clear".repeat(2_000).getBytes();
          blob.write(blob.size(), more, 0, more.length);
          store.verify();
          return store.table("t", Codec.STRING, Codec.LONG).merge("n", 1L, Long::sum) + " " + blob.size();
        }
        String note(String file) throws IOException {
          return Files.readString(Files.writeString(Path.of(file), "in the clear;", StandardOpenOption.CREATE, StandardOpenOption.APPEND));
        }
        static int greet(String host, int port) throws IOException {
          try (Socket socket = new Socket(host, port)) { socket.getOutputStream().write(1); return socket.getInputStream().read(); }
        }
        String use(String what, String folder, int port, int otherPort) {
          Path root = Path.of(folder), out = root.resolve("out");
          try {
            switch (what) {
              case "read": return Files.readString(root.resolve("in put/\\u00e9.txt"));
              case "write":
                Path file = Files.move(Files.writeString(Files.createDirectories(out.resolve("d")).resolve("t"), "written"), out.resolve("d/kept"), StandardCopyOption.REPLACE_EXISTING);
                try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw"); FileLock lock = open.getChannel().lock()) { open.setLength(5); open.getFD().sync(); }
                Files.delete(Files.copy(file, out.resolve("copy")));
                return Arrays.toString(out.toFile().list()) + Files.size(file) + Files.exists(out.resolve("copy"));
              case "device": try (InputStream zero = new FileInputStream("/dev/zero")) { return "" + zero.read(); }
              case "env": return System.getenv("REGION");
              case "connect": return greet("localhost", port) + " " + greet("127.0.0.1", port);
              case "other-env": return System.getenv("TOKEN") == null ? "denied" : "seen";
              case "other-file": return Files.readString(root.resolve("other.txt"));
              case "link": return Files.readString(root.resolve("in put/link"));
              case "overwrite": return "" + Files.writeString(root.resolve("in put/\\u00e9.txt"), "");
              case "other-port": return "" + greet("localhost", otherPort);
              default: return "" + new ServerSocket(0);
            }
          } catch (IOException e) { return "denied"; }
        }
      }
      public class Main {
        static int bounce(Box box, int n, Thread caller) { return box.down(n, m -> Thread.currentThread() == caller ? bounce(box, m, caller) : -99); }
        static Object run(String[] word, String[] args) throws Exception {
          Box box = new Box(); HexFormat hex = HexFormat.of();
          switch (word[0]) {
            case "calls":
              byte[] large = new byte[3_000_001]; new Random(1).nextBytes(large);
              String thrown = "";
              try { box.fail(); } catch (IllegalStateException e) { thrown = e + " " + e.getCause(); }
              return box.add(2) + " " + box.add(3) + " " + box.moved(List.of(new Point(1, "a"), new Point(2, "b"))).hashCode() + " " + Arrays.hashCode(box.reversed(large)) + " " + thrown;
            case "callbacks": return bounce(box, 40, Thread.currentThread());
            case "threads":
              ExecutorService pool = Executors.newFixedThreadPool(8);
              for (Future<Long> done : pool.invokeAll(Collections.<Callable<Long>>nCopies(400, () -> box.add(1)))) done.get();
              pool.shutdown();
              return box.add(0) + " " + box.together(n -> n * n);
            case "clock": return Math.abs(box.now() - System.currentTimeMillis()) < 10_000;
            case "random": return box.random();
            case "seal": return hex.formatHex(box.seal(hex.parseHex(word[1])));
            case "unseal": return hex.formatHex(box.unseal(hex.parseHex(word[1])));
            case "attest": return hex.formatHex(box.attest(hex.parseHex(word[1])));
            case "tally": return box.tally(args[0] + "/state/store");
            case "note": return box.note(args[0] + "/private/notes");
            case "keep": kept = box; return box.add(1);
            case "kept": return kept.add(1);
            default: return box.use(word[0], args[0], Integer.parseInt(args[1]), Integer.parseInt(args[2]));
          }
        }
        static Box kept;
        public static void main(String[] args) throws Exception {
          BufferedReader in = new BufferedReader(new InputStreamReader(System.in, "UTF-8"));
          for (String line; (line = in.readLine()) != null; ) {
            try { System.out.println(run(line.split(" "), args)); } catch (EnclaveException e) { System.out.println(e); }
          }
        }
      }
      """;

  final Path root = Io.scratch();
  final Path state = Io.scratch().resolve("state");
  App app;
  Running host;
  private ServerSocket granted;
  private ServerSocket other;

  /** As {@code --backend} spells it. It skips the tests if the machine cannot run it. */
  abstract String backend();

  /** Its table of {@code cleave.toml}. */
  String settings() {
    return "";
  }

  /** Whether the enclave is outside the host's JVM. */
  boolean isolates() {
    return true;
  }

  /** The command that starts the host, with whatever the back end needs. */
  Command prepared(Command command) {
    return command;
  }

  /** What {@code cleave verify} needs to believe the evidence, beside the policy. */
  List<Object> trust() {
    return List.of("--allow", "software", "--collateral", state.resolve("platform.pem"));
  }

  @BeforeAll
  void buildAndStart() throws IOException {
    String backend = backend();
    Io.write(root.resolve("in put/é.txt"), "text");
    for (String folder : List.of("out", "state", "private")) {
      Files.createDirectory(root.resolve(folder));
    }
    Files.createSymbolicLink(
        root.resolve("in put/link"), Io.write(root.resolve("other.txt"), "private"));
    granted = GrantsTest.addsOne("127.0.0.1", 0);
    other = GrantsTest.addsOne("127.0.0.1", 0);
    app =
        App.withStore(SOURCE)
            .configured(
                """
                [grants]
                read = ["%s/in put"]
                write = ["%1$s/out", "%1$s/state"]
                protected = ["%1$s/private"]
                devices = ["/dev/zero"]
                connect = ["localhost:%d"]
                env = ["REGION"]
                """
                        .formatted(root, granted.getLocalPort())
                    + settings())
            .built("--backend", backend);
    host = split().start();
  }

  @AfterAll
  void stop() throws IOException {
    if (host != null) {
      host.close();
      granted.close();
      other.close();
    }
  }

  Command split() {
    return prepared(configured(app.split()).env("CLEAVE_STATE", state.toString()));
  }

  private Command configured(Command command) {
    return command
        .with(root, granted.getLocalPort(), other.getLocalPort())
        .env("REGION", "eu")
        .env("TOKEN", "secret");
  }

  private void answersAsUnsplit(String... requests) {
    try (Running unsplit = configured(app.unsplit()).start()) {
      for (String request : requests) {
        String answer = host.ask(request);
        assertThat(answer).as(request).isEqualTo(unsplit.ask(request)).isNotEqualTo("denied");
      }
    }
  }

  @Test
  void callsCarryValuesLargeArraysAndExceptions() {
    answersAsUnsplit("calls", "clock");
  }

  @Test
  void callbacksNestOnTheCallersThread() {
    answersAsUnsplit("callbacks");
  }

  @Test
  void threadsCallInAndOutTogether() {
    answersAsUnsplit("threads");
  }

  @Test
  void whatIsGrantedWorks() {
    assertThat(host.ask("write")).isEqualTo("[d]5false");
    assertThat(root.resolve("out/d/kept")).hasContent("writt");
    answersAsUnsplit("read", "write", "device", "env", "connect");
  }

  @Test
  void whatIsNotGrantedIsDenied() {
    Assumptions.assumeTrue(isolates(), "this back end confines nothing");
    Stream.of("other-env", "other-file", "link", "overwrite", "other-port", "listen")
        .forEach(request -> assertThat(host.ask(request)).as(request).isEqualTo("denied"));
    assertThat(root.resolve("in put/é.txt")).hasContent("text");
  }

  @Test
  void sealedDataOpensOnlyUnchanged() {
    String sealed = host.ask("seal c0ffeec0ffeec0ffee");
    assertThat(sealed).matches("\\p{XDigit}+").doesNotContain("c0ffeec0ffee");
    assertThat(host.ask("unseal " + sealed)).isEqualTo("c0ffeec0ffeec0ffee");
    String changed = sealed.substring(0, sealed.length() - 1) + (sealed.endsWith("0") ? 1 : 0);
    assertThat(host.ask("unseal " + changed)).contains("UnsealException");
  }

  /**
   * Verifies fresh evidence that carries the bytes {@code 0102}, against the policy of an image.
   */
  Result verify(App image, String data) {
    return verify(host, image, data);
  }

  Result verify(Running asked, App image, String data) {
    String evidence = asked.ask("attest 0102");
    assertThat(evidence).matches("\\p{XDigit}+");
    Path folder = Io.scratch();
    Io.run(() -> Files.write(folder.resolve("evidence"), HexFormat.of().parseHex(evidence)));
    Io.write(
        folder.resolve("policy.toml"),
        Command.cleave("measure", "--policy", image.dist()).run().succeeded().out());
    return Command.cleave("verify", "evidence", "--policy", "policy.toml", "--data", data)
        .with(trust().toArray())
        .in(folder)
        .run();
  }

  @Test
  void evidenceNamesTheImageAndBindsItsData() {
    Assumptions.assumeTrue(isolates(), "this back end measures nothing");
    assertThat(verify(app, "0102").succeeded().out()).contains(backend());
    assertThat(verify(app, "0103").status()).isEqualTo(1);
  }

  /** It crashes only once, since a guest takes long to boot. */
  @Test
  void aCrashLosesObjectsButNoStoredOrSealedDataAndRandomnessIsFresh() {
    assertThat(host.ask("tally")).isEqualTo("1 24000");
    assertThat(host.ask("note")).isEqualTo("in the clear;");
    Assumptions.assumeTrue(isolates(), "this back end has no process to crash");
    String sealed = host.ask("seal 2a");
    String random = host.ask("random");
    assertThat(host.ask("keep")).isEqualTo("1");
    host.killEnclave();
    assertThat(host.ask("kept")).containsAnyOf("EnclaveLostException", "StaleHandleException");
    assertThat(host.ask("unseal " + sealed)).isEqualTo("2a");
    assertThat(host.ask("random")).matches("-?\\d+").isNotEqualTo(random);
    assertThat(host.ask("kept")).contains("StaleHandleException");
    assertThat(host.ask("tally")).isEqualTo("2 48000");
    assertThat(host.ask("note")).isEqualTo("in the clear;in the clear;");
    assertThat(root.resolve("private").toFile().list()).containsExactly("cleave.store");
    Stream.of("state/store", "private/cleave.store")
        .map(file -> Io.get(() -> Files.readString(root.resolve(file), ISO_8859_1)))
        .forEach(file -> assertThat(file).startsWith("cleave-store 1").doesNotContain("the clear"));
  }
}
