package dev.cleave.benchmarks.load;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Dispatcher;

/** The only entry: computes for a given number of rounds, each about six cycles long. */
public final class Work implements Dispatcher {
  @Override
  public void dispatch(int entry, Call call) {
    int rounds = call.in().readInt();
    call.accept();
    long x = rounds;
    for (int i = 0; i < rounds; i++) {
      x ^= x << 13;
      x ^= x >>> 7;
      x ^= x << 17;
    }
    call.out().writeLong(x);
  }
}
