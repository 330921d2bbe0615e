package dev.cleave.benchmarks.peer;

import static java.lang.foreign.ValueLayout.JAVA_INT;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.invoke.VarHandle;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The floor for any call: two processes spin on one cache line of a mapped file. */
@State(Scope.Benchmark)
public class SpinPeer {
  private static final VarHandle INT = JAVA_INT.varHandle().withInvokeExactBehavior();
  private static final int LINE_BYTES = 64;

  private static final long TURN = 0;
  private static final long A = 4;
  private static final long B = 8;
  private static final long SUM = 12;

  private static final int CLIENT = 0;
  private static final int SERVER = 1;

  private Server server;
  private MemorySegment line;

  @Setup
  public void start() throws IOException {
    server = Server.start(SpinPeer.class);
    line = map(server.file());
  }

  public int add(int a, int b) {
    line.set(JAVA_INT, A, a);
    line.set(JAVA_INT, B, b);
    INT.setRelease(line, TURN, SERVER);
    await(line, CLIENT);
    return line.get(JAVA_INT, SUM);
  }

  @TearDown
  public void stop() throws IOException, InterruptedException {
    server.stop();
  }

  public static void main(String[] args) throws IOException {
    MemorySegment line = map(Path.of(args[0]));
    Server.ready();
    while (true) {
      serve(line);
    }
  }

  private static void serve(MemorySegment line) {
    await(line, SERVER);
    line.set(JAVA_INT, SUM, line.get(JAVA_INT, A) + line.get(JAVA_INT, B));
    INT.setRelease(line, TURN, CLIENT);
  }

  private static void await(MemorySegment line, int turn) {
    while ((int) INT.getAcquire(line, TURN) != turn) {
      Thread.onSpinWait();
    }
  }

  private static MemorySegment map(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, CREATE, READ, WRITE)) {
      return channel.map(FileChannel.MapMode.READ_WRITE, 0, LINE_BYTES, Arena.global());
    }
  }
}
