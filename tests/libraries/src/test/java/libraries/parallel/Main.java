package libraries.parallel;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Parallel streams, pools and timers on threads of the enclave, and a failure among them. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run(200_000));
  }
}

@Trusted
final class Inside {
  static String run(int count) {
    long[] numbers = LongStream.range(0, count).map(n -> n * 7919 % 10007).toArray();
    Arrays.parallelSort(numbers);
    Map<Long, Long> groups =
        new TreeMap<>(
            Arrays.stream(numbers)
                .parallel()
                .boxed()
                .collect(Collectors.groupingByConcurrent(n -> n % 3, Collectors.counting())));
    String text =
        groups
            + " "
            + CompletableFuture.supplyAsync(
                    () -> Arrays.stream(numbers).parallel().distinct().sum())
                .orTimeout(1, TimeUnit.MINUTES)
                .join();
    try {
      return text + IntStream.range(0, count).parallel().map(n -> 10 / (count - 1 - n)).sum();
    } catch (ArithmeticException e) {
      return text + " " + e.getClass();
    }
  }
}
