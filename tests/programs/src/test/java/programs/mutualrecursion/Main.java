package programs.mutualrecursion;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.concurrent.locks.ReentrantLock;

/** Nested calls stay on one thread per side, so thread-locals and held locks are still there. */
public final class Main {
  public static void main(String[] args) {
    Ping ping = new Ping();
    Pong pong = new Pong();
    System.out.println(ping.hit(pong, 300));
    System.out.println(pong.hit(ping, 300));
    System.out.println("still locked: " + ping.locked() + " " + pong.locked());
  }
}

@Trusted
final class Ping {
  private static final ThreadLocal<Integer> DEPTH = ThreadLocal.withInitial(() -> 0);
  private final ReentrantLock lock = new ReentrantLock();

  synchronized long hit(Pong other, int left) {
    lock.lock();
    try {
      DEPTH.set(DEPTH.get() + 1);
      if (left % 75 == 0) {
        System.out.println("ping " + left + ": " + DEPTH.get() + " " + lock.getHoldCount());
      }
      return (left == 0 ? 0 : other.hit(this, left - 1)) + DEPTH.get();
    } finally {
      DEPTH.set(DEPTH.get() - 1);
      lock.unlock();
    }
  }

  boolean locked() {
    return lock.isLocked();
  }
}

@Untrusted
final class Pong {
  private static final ThreadLocal<Integer> DEPTH = ThreadLocal.withInitial(() -> 0);
  private final ReentrantLock lock = new ReentrantLock();

  synchronized long hit(Ping other, int left) {
    lock.lock();
    try {
      DEPTH.set(DEPTH.get() + 1);
      if (left % 75 == 0) {
        System.out.println("pong " + left + ": " + DEPTH.get() + " " + lock.getHoldCount());
      }
      return (left == 0 ? 0 : other.hit(this, left - 1)) + 1000L * DEPTH.get();
    } finally {
      DEPTH.set(DEPTH.get() - 1);
      lock.unlock();
    }
  }

  boolean locked() {
    return lock.isLocked();
  }
}
