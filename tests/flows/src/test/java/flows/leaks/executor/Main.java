package flows.leaks.executor;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;

/** A task on a pool returns the secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Worker().compute());
  }
}

@Trusted
final class Worker {
  @Secret private final String seed = Outside.text();

  String compute() throws InterruptedException, ExecutionException {
    ExecutorService pool = Executors.newSingleThreadExecutor();
    try {
      Future<String> result = pool.submit(() -> "seed " + seed);
      return result.get();
    } finally {
      pool.shutdown();
    }
  }
}
