package dev.cleave.host.vm;

import dev.cleave.host.child.Helpers;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Shelf;
import java.io.IOException;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.locks.LockSupport;

/**
 * A guest's TPM. Its seeds are made once and kept on the shelf. Each guest gets a copy, so any
 * number can run at once, and a crash damages nothing.
 */
final class Swtpm {
  /** The file of the shelf, which no guest may read. */
  static final String FILE = "swtpm";

  private static final String HEADER = "cleave-swtpm 1\n";
  private static final long PAUSE_NANOS = 2_000_000;
  private static final int RESPONSE_BYTES = 10;

  /** TPM2_PCR_Allocate of SHA-256 alone. Firmware hashes the whole image once for each bank. */
  private static final String ONE_BANK =
      "8002 00000037 0000012b 4000000c 00000009 40000009 0000 00 0000"
          + " 00000004 0004 03 000000 000b 03 ffffff 000c 03 000000 000d 03 000000";

  private Swtpm() {}

  /** Returns when QEMU can connect. */
  static Process start(Path image, Shelf shelf, Sockets sockets) throws IOException {
    byte[] kept = shelf.read(FILE);
    if (kept == null) {
      kept = shelf.create(FILE, manufacture(image, sockets));
    }
    PacketReader stored = new PacketReader(kept);
    try {
      stored.header(HEADER);
      kept = stored.bytes();
    } catch (IOException e) {
      throw shelf.damaged(FILE, e);
    }
    return run(image, Files.write(sockets.file("state"), kept), "--ctrl", sockets.tpm(), List.of());
  }

  private static byte[] manufacture(Path image, Sockets sockets) throws IOException {
    Path state = sockets.file("new");
    Path socket = sockets.file("commands");
    Process tpm =
        run(image, state, "--server", socket, List.of("--flags", "not-need-init,startup-clear"));
    try (SocketChannel channel = SocketChannel.open(UnixDomainSocketAddress.of(socket))) {
      channel.write(ByteBuffer.wrap(HexFormat.of().parseHex(ONE_BANK.replace(" ", ""))));
      byte[] response = Channels.newInputStream(channel).readNBytes(RESPONSE_BYTES);
      if (response.length < RESPONSE_BYTES || ByteBuffer.wrap(response).getInt(6) != 0) {
        throw new IOException("swtpm could not make a TPM 2.0. Install version 0.7 or later.");
      }
      return new Packet().header(HEADER).bytes(Files.readAllBytes(state)).toBytes();
    } finally {
      tpm.destroyForcibly();
    }
  }

  private static Process run(Path image, Path state, String option, Path socket, List<String> more)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("socket", "--tpm2"));
    arguments.addAll(List.of("--tpmstate", "backend-uri=file://" + state));
    arguments.addAll(List.of(option, "type=unixio,path=" + socket));
    arguments.addAll(more);
    Process tpm = spawn(Tool.SWTPM.guarded(image, arguments).redirectErrorStream(true));
    while (!isListening(socket)) {
      if (!tpm.isAlive()) {
        throw new IOException(
            "swtpm did not start: "
                + new String(tpm.getInputStream().readAllBytes(), StandardCharsets.UTF_8).strip()
                + " Install version 0.7 or later.");
      }
      LockSupport.parkNanos(PAUSE_NANOS);
    }
    return tpm;
  }

  private static boolean isListening(Path socket) {
    try {
      SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
      return true;
    } catch (IOException notYet) {
      return false;
    }
  }

  /** The kernel kills it when the thread that started it ends, so that thread must last. */
  private static Process spawn(ProcessBuilder builder) throws IOException {
    CompletableFuture<Process> started = new CompletableFuture<>();
    Helpers.start(
        () -> {
          try {
            started.complete(builder.start());
            started.join().onExit().join();
          } catch (IOException | RuntimeException e) {
            started.completeExceptionally(e);
          }
        });
    try {
      return started.join();
    } catch (CompletionException e) {
      throw new IOException("swtpm did not start: " + e.getCause(), e);
    }
  }
}
