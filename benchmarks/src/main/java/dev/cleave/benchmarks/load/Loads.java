package dev.cleave.benchmarks.load;

import dev.cleave.boundary.call.LeastWaste;
import dev.cleave.boundary.call.Scheduler;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Level;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;

/** Three patterns of calls, each under the real scheduler and under fixed ones. */
@State(Scope.Benchmark)
public class Loads {
  public static final String ADAPTIVE = "least-waste";

  private static final int BURST = 200;

  /** About 500 µs at 3 GHz. Work and not a deadline, so that losing the core shows. */
  private static final int LONG_ROUNDS = 250_000;

  /** The sleep between bursts is not timed: it would hide any difference. */
  @State(Scope.Thread)
  public static class Pause {
    @Setup(Level.Invocation)
    public void sleep() throws InterruptedException {
      Thread.sleep(5);
    }
  }

  private record Fixed(int spinners) implements Scheduler {}

  @Param({ADAPTIVE, "0", "1", "2"})
  public String spinners = ADAPTIVE;

  private Link link;

  @Setup
  public void connect() {
    link =
        new Link(
            spinners.equals(ADAPTIVE)
                ? new LeastWaste(Runtime.getRuntime().availableProcessors(), System.nanoTime())
                : new Fixed(Integer.parseInt(spinners)));
  }

  @Benchmark
  public long steady() {
    return link.work(0);
  }

  @Benchmark
  public long bursty(Pause pause) {
    long sum = 0;
    for (int i = 0; i < BURST; i++) {
      sum += link.work(0);
    }
    return sum;
  }

  @Benchmark
  public long longCall() {
    return link.work(LONG_ROUNDS);
  }
}
