package programs.hostthreads;

import dev.cleave.Trusted;
import java.util.Collections;
import java.util.List;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.stream.Stream;

/** Many host threads can be inside at once, and one that blocks there does not stop the others. */
public final class Main {
  private static final int THREADS = 64;

  public static void main(String[] args) throws Exception {
    ExecutorService pool = Executors.newFixedThreadPool(THREADS);
    try {
      Counter counter = new Counter(THREADS);
      Callable<List<Integer>> worker =
          () -> {
            counter.awaitEveryone();
            return Stream.generate(counter::next).limit(100).toList();
          };
      NavigableSet<Integer> tickets = new TreeSet<>();
      for (Future<List<Integer>> result : pool.invokeAll(Collections.nCopies(THREADS, worker))) {
        tickets.addAll(result.get());
      }
      System.out.println(tickets.size() + " tickets, " + tickets.first() + " to " + tickets.last());
      System.out.println("next is " + counter.next());

      Mailbox mailbox = new Mailbox();
      Future<?> producer =
          pool.submit(
              () -> {
                for (int i = 1; i <= 8; i++) {
                  mailbox.put("letter " + i);
                }
                return null;
              });
      for (int i = 0; i < 8; i++) {
        System.out.println(mailbox.take());
      }
      producer.get();
    } finally {
      pool.shutdownNow();
    }
  }
}

@Trusted
final class Counter {
  private final CountDownLatch arrivals;
  private int count;

  Counter(int threads) {
    arrivals = new CountDownLatch(threads);
  }

  void awaitEveryone() throws InterruptedException {
    arrivals.countDown();
    arrivals.await();
  }

  synchronized int next() {
    return ++count;
  }
}

@Trusted
final class Mailbox {
  private String letter;

  synchronized void put(String next) throws InterruptedException {
    while (letter != null) {
      wait();
    }
    letter = next;
    notifyAll();
  }

  synchronized String take() throws InterruptedException {
    while (letter == null) {
      wait();
    }
    String taken = letter;
    letter = null;
    notifyAll();
    return taken;
  }
}
