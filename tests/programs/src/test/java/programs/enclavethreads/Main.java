package programs.enclavethreads;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Trusted code can start threads, and what they print precedes the return of the call. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Workshop workshop = new Workshop();
    System.out.println(workshop.relay(List.of("cut", "sand", "paint")));
    System.out.println(workshop.factorials(List.of(5, 0, 20)));
    System.out.println(workshop.countPrimes(50_000));
    System.out.println(workshop.later("ready"));
  }
}

@Trusted
final class Workshop {
  int relay(List<String> jobs) throws InterruptedException {
    AtomicInteger done = new AtomicInteger();
    for (String job : jobs) {
      Thread thread =
          new Thread(
              () -> {
                System.out.println(
                    Thread.currentThread().getName() + " is " + done.incrementAndGet());
                System.err.println("finished " + job);
              },
              job);
      thread.start();
      thread.join();
    }
    return done.get();
  }

  List<Long> factorials(List<Integer> inputs) throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newFixedThreadPool(3);
    try {
      List<Future<Long>> futures = new ArrayList<>();
      for (int n : inputs) {
        futures.add(pool.submit(() -> LongStream.rangeClosed(1, n).reduce(1, Math::multiplyExact)));
      }
      List<Long> results = new ArrayList<>();
      for (Future<Long> future : futures) {
        results.add(future.get());
      }
      pool.submit(() -> System.out.println("the pool computed " + results.size())).get();
      return results;
    } finally {
      pool.shutdown();
    }
  }

  long countPrimes(int limit) {
    IntStream.of(1, 2, 3).parallel().forEachOrdered(n -> System.out.println(n * limit));
    return IntStream.range(2, limit).parallel().filter(Workshop::isPrime).count();
  }

  String later(String word) {
    return CompletableFuture.supplyAsync(() -> word + "!").thenApplyAsync(String::trim).join();
  }

  private static boolean isPrime(int n) {
    return IntStream.rangeClosed(2, (int) Math.sqrt(n)).noneMatch(d -> n % d == 0);
  }
}
