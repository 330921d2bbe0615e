package programs.fakeclock;

import dev.cleave.Trusted;

/** An object that its owner changes later is seen to change. */
public final class Main {
  public static void main(String[] args) {
    FakeClock clock = new FakeClock();
    Lease lease = new Lease(clock);
    System.out.println(lease.isOver());
    clock.advance(11);
    System.out.println(lease.isOver());
  }
}

interface Clock {
  long now();
}

final class FakeClock implements Clock {
  private long time;

  void advance(long by) {
    time += by;
  }

  @Override
  public long now() {
    return time;
  }
}

@Trusted
final class Lease {
  private final Clock clock;
  private final long end;

  Lease(Clock clock) {
    this.clock = clock;
    end = clock.now() + 10;
  }

  boolean isOver() {
    return clock.now() > end;
  }
}
