package dev.cleave.benchmarks;

import dev.cleave.benchmarks.peer.SocketPeer;
import java.io.IOException;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** The smallest call, where spinning cannot help because both sides share a core. */
@State(Scope.Thread)
public class OneCore {
  int a = 20;
  int b = 22;

  @Setup
  public void requireOneCore() {
    int cores = Runtime.getRuntime().availableProcessors();
    if (cores != 1) {
      throw new IllegalStateException(
          "This case needs one core, and has " + cores + ". Run it under taskset -c 0.");
    }
  }

  @Benchmark
  public int cleave(Split split) {
    return split.subject.add(a, b);
  }

  @Benchmark
  public void socket(SocketPeer peer) throws IOException {
    peer.roundTrip();
  }
}
