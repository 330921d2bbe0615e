package dev.cleave.e2e;

import static java.nio.file.StandardOpenOption.APPEND;
import static java.nio.file.StandardOpenOption.WRITE;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * A whole program inside, with ordinary file and socket code that works where it is granted and
 * nowhere else.
 */
class GrantsTest {
  private static final String SOURCE =
      """
      import java.io.*; import java.net.*; import java.nio.*; import java.nio.channels.*; import java.nio.file.*;
      public class Main {
        static void attempt(String name, java.util.concurrent.Callable<Object> call) {
          try { System.out.println(name + " " + call.call()); } catch (IOException e) { System.out.println(name + " denied"); } catch (Exception e) { System.out.println(name + " " + e); }
        }
        static Object greet(String host, String port) throws IOException {
          try (Socket socket = new Socket(host, Integer.parseInt(port))) { socket.setTcpNoDelay(true); socket.getOutputStream().write(1); return socket.getInputStream().read(); }
        }
        static Object select(int port) throws IOException {
          try (SocketChannel channel = SocketChannel.open(); Selector selector = Selector.open()) {
            SelectionKey key = channel.configureBlocking(false).register(selector, SelectionKey.OP_CONNECT);
            if (!channel.connect(new InetSocketAddress("127.0.0.1", port))) { selector.select(); channel.finishConnect(); }
            channel.write(ByteBuffer.wrap(new byte[] {2}));
            selector.selectedKeys().clear(); key.interestOps(SelectionKey.OP_READ); selector.select();
            ByteBuffer reply = ByteBuffer.allocate(1); channel.read(reply); return reply.get(0);
          }
        }
        public static void main(String[] args) throws Exception {
          Path root = Path.of(args[0]), out = root.resolve("out");
          System.out.println(Enclave.isInside() + " " + new BufferedReader(new InputStreamReader(System.in, "UTF-8")).readLine());
          attempt("read", () -> Files.readString(root.resolve("in put/a.txt")));
          attempt("write", () -> {
            Path file = Files.move(Files.writeString(Files.createDirectories(out.resolve("d")).resolve("t"), "written"), out.resolve("d/kept"));
            try (RandomAccessFile open = new RandomAccessFile(file.toFile(), "rw"); FileLock lock = open.getChannel().lock()) { open.setLength(5); open.getFD().sync(); }
            Files.delete(Files.copy(file, out.resolve("copy")));
            return Arrays.toString(out.toFile().list());
          });
          attempt("large", () -> {
            byte[] bytes = new byte[1_000_003]; new Random(1).nextBytes(bytes);
            Path file = Files.write(Files.write(out.resolve("large"), bytes), bytes, StandardOpenOption.APPEND);
            try (FileChannel open = FileChannel.open(file, StandardOpenOption.READ, StandardOpenOption.WRITE, StandardOpenOption.DELETE_ON_CLOSE)) {
              MappedByteBuffer mapped = open.map(FileChannel.MapMode.READ_WRITE, 0, 3_000_000);
              mapped.put(2_999_999, (byte) 5); mapped.force();
              ByteBuffer all = ByteBuffer.allocate((int) open.size());
              while (all.hasRemaining()) open.read(all);
              return all.slice(bytes.length, bytes.length).equals(ByteBuffer.wrap(bytes)) + " " + all.get(2_999_999) + " " + Files.exists(file);
            }
          });
          attempt("many", () -> {
            Path folder = Files.createDirectory(out.resolve("many"));
            for (int i = 0; i < 60; i++) Files.createFile(folder.resolve("x".repeat(100) + i));
            File[] files = Files.move(folder, out.resolve("moved")).toFile().listFiles();
            boolean early = out.resolve("moved").toFile().delete();
            for (File file : files) Files.delete(file.toPath());
            return files.length + " " + early + " " + out.resolve("moved").toFile().delete();
          });
          attempt("locked by another", () -> { try (FileChannel open = FileChannel.open(root.resolve("in put/own/lock"), StandardOpenOption.WRITE)) { return open.tryLock(); } });
          attempt("any name", () -> { Files.createFile(root.resolve("in put/own/\\u00e9 +%")); return new TreeSet<>(List.of(root.resolve("in put/own").toFile().list())).last().equals("\\u00e9 +%"); });
          attempt("append", () -> { try (OutputStream log = new FileOutputStream(root + "/in put/own/log", true)) { for (int i = 0; i < 300; i++) log.write("inside\\n".getBytes()); } return true; });
          attempt("one file", () -> Files.readString(root.resolve("one.txt")));
          attempt("read through a link within", () -> Files.readString(root.resolve("in put/near")));
          attempt("device", () -> { try (InputStream zero = new FileInputStream("/dev/zero")) { return zero.read(); } });
          attempt("env", System::getenv);
          attempt("socket", () -> greet("localhost", args[1]));
          attempt("channel", () -> select(Integer.parseInt(args[1])));
          attempt("ipv6", () -> args[3].equals("0") ? 2 : greet("::1", args[3]));
          attempt("read elsewhere", () -> Files.readString(root.resolve("other.txt")));
          attempt("read through a link", () -> Files.readString(out.resolve("../in put/link")));
          attempt("write what is read", () -> Files.writeString(root.resolve("in put/a.txt"), ""));
          attempt("move out", () -> Files.move(out.resolve("d/kept"), root.resolve("moved")));
          attempt("other port", () -> greet("localhost", args[2]));
          attempt("other address", () -> greet("127.0.0.2", args[1]));
          attempt("listen", () -> new ServerSocket(0));
          attempt("datagram", DatagramChannel::open);
          System.exit(7);
        }
      }
      """;

  static ServerSocket addsOne(String address, int port) throws IOException {
    ServerSocket server = new ServerSocket(port, 5, InetAddress.ofLiteral(address));
    Thread.startVirtualThread(
        () -> {
          while (!server.isClosed()) {
            try (Socket client = server.accept()) {
              client.getOutputStream().write(client.getInputStream().read() + 1);
            } catch (IOException closed) {
              // The test is over.
            }
          }
        });
    return server;
  }

  private static boolean hasIpv6() throws IOException {
    return NetworkInterface.getByInetAddress(InetAddress.ofLiteral("::1")) != null;
  }

  @Test
  void grantedCodeWorksThereAndNowhereElse() throws IOException {
    grantedCodeWorks("process");
  }

  @Test
  @Thorough
  @NeedsGuests
  void soItDoesInAGuest() throws IOException {
    grantedCodeWorks("vm");
  }

  private static void grantedCodeWorks(String backend) throws IOException {
    Path root = Io.scratch();
    Io.write(root.resolve("in put/a.txt"), "text");
    Files.createSymbolicLink(
        root.resolve("in put/link"), Io.write(root.resolve("other.txt"), "private"));
    Files.createSymbolicLink(root.resolve("in put/near"), Path.of("a.txt"));
    Io.write(root.resolve("one.txt"), "alone");
    try (FileChannel held = FileChannel.open(Io.write(root.resolve("in put/own/lock"), ""), WRITE);
        FileLock _ = held.lock();
        ServerSocket granted = addsOne("127.0.0.1", 0);
        ServerSocket ipv6 = hasIpv6() ? addsOne("::1", 0) : null;
        ServerSocket otherPort = addsOne("127.0.0.1", 0);
        ServerSocket _ = addsOne("127.0.0.2", granted.getLocalPort())) {
      int ipv6Port = ipv6 == null ? 0 : ipv6.getLocalPort();
      App app =
          App.of(SOURCE)
              .configured(
                  """
                  whole = true
                  [grants]
                  read = ["%s/in put", "%1$s/one.txt", "%1$s/absent é"]
                  write = ["%1$s/out", "%1$s/in put/own"]
                  devices = ["/dev/zero"]
                  connect = ["localhost:%d", "[::1]:%d"]
                  env = ["REGION", "UNSET"]
                  """
                      .formatted(root, granted.getLocalPort(), Math.max(1, ipv6Port)))
              .built("--backend", backend);
      Command command =
          app.split(
                  Command.JDK_25, root, granted.getLocalPort(), otherPort.getLocalPort(), ipv6Port)
              .env("LC_ALL", "C")
              .env("REGION", "eu")
              .env("TOKEN", "secret");
      assertThat(command.run().err()).contains("/out is granted in cleave.toml and does not exist");

      Files.createDirectory(root.resolve("out"));
      Path log = Io.write(root.resolve("in put/own/log"), "");
      CompletableFuture<Result> running =
          CompletableFuture.supplyAsync(command::run, job -> Thread.ofPlatform().start(job));
      int appended = 0;
      for (; !running.isDone(); appended++) {
        Files.writeString(log, "host\n", APPEND);
        LockSupport.parkNanos(500_000);
      }
      Result run = running.join();
      assertThat(run.lines())
          .as(run.err())
          .containsExactly(
              "true null",
              "read text",
              "write [d]",
              "large true 5 false",
              "many 60 false true",
              "locked by another null",
              "any name true",
              "append true",
              "one file alone",
              "read through a link within text",
              "device 0",
              "env {REGION=eu}",
              "socket 2",
              "channel 3",
              "ipv6 2",
              "read elsewhere denied",
              "read through a link denied",
              "write what is read denied",
              "move out denied",
              "other port denied",
              "other address denied",
              "listen denied",
              "datagram denied");
      assertThat(Files.readAllLines(log)).hasSize(300 + appended).containsOnly("host", "inside");
      assertThat(run.status()).isEqualTo(7);
      assertThat(root.resolve("out/d/kept")).hasContent("writt");
      assertThat(Io.unzip(app.dist().resolve("host.jar"))).doesNotContainKey("app/Main.class");
      assertThat(Io.read(app.dist().resolve("enclave/grants")))
          .as("the grants are measured")
          .contains("CONNECT localhost:");
    }
  }

  @Test
  @Thorough
  void aTracedImageKeepsWhatItsBrokerNeeds() throws IOException {
    try (ServerSocket server = addsOne("127.0.0.1", 0)) {
      App app =
          App.of(
                  """
                  public class Main { public static void main(String[] args) throws Exception {
                    try (java.net.Socket socket = new java.net.Socket("localhost", %d)) { socket.getOutputStream().write(1); System.out.println(socket.getInputStream().read()); }
                  } }
                  """
                      .formatted(server.getLocalPort()))
              .configured(
                  "whole = true\ngrants.connect = ['localhost:" + server.getLocalPort() + "']");
      Command.cleave("trace", "app.jar", "--out", "trace").in(app.folder()).run().succeeded();
      app.built("--shred", "traced", "--trace", "trace");
      assertThat(app.split().run().succeeded().lines()).containsExactly("2");
    }
  }

  @ParameterizedTest
  @CsvSource({
    "read = ['etc/x'], an absolute path",
    "connect = ['db'], a host and a port",
    "connect = ['db:70000'], a host and a port",
    "devices = ['/dev/../etc'], under /dev",
    "env = ['A=B'], the name of a variable",
    "raed = [], read"
  })
  void aGrantThatCannotBeMeantIsRefused(String line, String message) {
    App.of(SOURCE)
        .configured("whole = true\n[grants]\n" + line)
        .build()
        .refused("cleave.toml:3", message);
  }
}
