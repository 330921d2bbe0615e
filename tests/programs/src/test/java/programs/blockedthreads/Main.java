package programs.blockedthreads;

import dev.cleave.Trusted;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntUnaryOperator;

/** Hundreds of blocked calls stop no other, and a non-daemon thread inside outlives main. */
public final class Main {
  private static final int THREADS = 300;

  public static void main(String[] args) throws InterruptedException {
    Hall hall = new Hall();
    AtomicInteger total = new AtomicInteger();
    Thread[] guests = new Thread[THREADS];
    for (int i = 0; i < THREADS; i++) {
      int number = i;
      guests[i] = new Thread(() -> total.addAndGet(hall.waitInside(number)));
      guests[i].start();
    }
    hall.awaitGuests(THREADS);
    for (int i = 1; i <= 3; i++) {
      System.out.println(hall.serve(n -> n + total.get(), i));
    }
    hall.open(THREADS);
    for (Thread guest : guests) {
      guest.join();
    }
    System.out.println("total " + total.get());

    Thread mainThread = Thread.currentThread();
    hall.sweepAfter(() -> mainThread.join());
    System.out.println("main ends");
  }
}

interface Event {
  void await() throws InterruptedException;
}

@Trusted
final class Hall {
  private final Semaphore arrivals = new Semaphore(0);
  private final Semaphore door = new Semaphore(0);

  int waitInside(int number) {
    arrivals.release();
    door.acquireUninterruptibly();
    return number * 2;
  }

  void awaitGuests(int count) throws InterruptedException {
    arrivals.acquire(count);
  }

  String serve(IntUnaryOperator order, int number) {
    return "served " + order.applyAsInt(number);
  }

  void open(int count) {
    door.release(count);
  }

  void sweepAfter(Event event) {
    Thread sweeper = new Thread(() -> sweep(event));
    sweeper.setDaemon(false);
    sweeper.start();
  }

  private static void sweep(Event event) {
    try {
      event.await();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
    for (int row = 1; row <= 3; row++) {
      System.out.println("swept row " + row);
    }
  }
}
