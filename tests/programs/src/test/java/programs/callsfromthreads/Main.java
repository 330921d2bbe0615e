package programs.callsfromthreads;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.Semaphore;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Threads and executors started inside can call the host, even when no host call is pending. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Workshop workshop = new Workshop();
    workshop.runThreads(8);
    System.out.println(Journal.lines());
    System.out.println(workshop.sumInPool(n -> workshop.square(n) + 1, 200));

    CountDownLatch done = new CountDownLatch(1);
    workshop.later(
        () -> {
          Journal.add("woken " + workshop.square(12));
          done.countDown();
        });
    workshop.release();
    done.await();
    System.out.println(Journal.lines());
  }
}

@Untrusted
final class Journal {
  private static final Set<String> LINES = new TreeSet<>();

  static synchronized void add(String line) {
    LINES.add(line);
  }

  static synchronized List<String> lines() {
    return List.copyOf(LINES);
  }
}

@Trusted
final class Workshop {
  private final Semaphore gate = new Semaphore(0);

  int square(int n) {
    return n * n;
  }

  void runThreads(int count) throws InterruptedException {
    Thread[] threads = new Thread[count];
    for (int i = 0; i < count; i++) {
      String line = "worker " + i;
      threads[i] = new Thread(() -> Journal.add(line));
      threads[i].start();
    }
    for (Thread thread : threads) {
      thread.join();
    }
  }

  int sumInPool(IntUnaryOperator term, int count) throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(6);
    try {
      List<Future<Integer>> terms =
          IntStream.range(0, count).mapToObj(n -> pool.submit(() -> term.applyAsInt(n))).toList();
      int sum = 0;
      for (Future<Integer> future : terms) {
        sum += future.get();
      }
      return sum;
    } finally {
      pool.shutdown();
    }
  }

  void later(Runnable action) {
    new Thread(
            () -> {
              gate.acquireUninterruptibly();
              action.run();
            })
        .start();
  }

  void release() {
    gate.release();
  }
}
