package dev.cleave.benchmarks.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.benchmarks.store.Checkpoints.Way;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.function.ToLongFunction;

/** Takes "mirrors" or "maps", and the folders to measure in. It prints a Markdown table. */
public final class Main {
  private static final int ROUNDS = 9;

  private Main() {}

  public static void main(String[] args) throws Exception {
    boolean mirrors = args[0].equals("mirrors");
    System.out.println(
        mirrors
            ? "| Device | Model | | Mirror | Faster than serialized | than streamed | Share of the"
                + " limit |\n"
                + "|---|---|---|---|---|---|---|"
            : "| Device | Entries | | Store | Faster than MVStore |\n|---|---|---|---|---|");
    for (String folder : List.of(args).subList(1, args.length)) {
      if (mirrors) {
        for (int megabytes : new int[] {1, 10, 100}) {
          mirrors(Files.createTempDirectory(Path.of(folder), "model"), megabytes);
        }
      } else {
        maps(Files.createTempDirectory(Path.of(folder), "map"));
      }
    }
  }

  private static double median(List<Long> times) {
    return times.stream().sorted().toList().get(times.size() / 2);
  }

  /** The ways take turns, after each has moved 500 MB to warm up. */
  private static void mirrors(Path folder, int megabytes) throws Exception {
    Checkpoints subject = new Checkpoints(folder.toString(), megabytes << 20);
    Map<Way, List<long[]>> rounds = new EnumMap<>(Way.class);
    for (int round = -500 / megabytes; round < Math.max(ROUNDS, 200 / megabytes); round++) {
      for (Way way : Way.values()) {
        long[] times = subject.round(way);
        if (round >= 0) {
          rounds.computeIfAbsent(way, _ -> new ArrayList<>()).add(times);
        }
      }
    }
    subject.close();
    for (int step : new int[] {0, 1}) {
      ToDoubleFunction<Way> time =
          way ->
              median(requireNonNull(rounds.get(way)).stream().map(times -> times[step]).toList());
      double own = time.applyAsDouble(Way.MIRROR);
      System.out.printf(
          Locale.ROOT,
          "| %s | %d MB | %s | %.2f ms | %.1f× | %.1f× | %.0f%% |%n",
          Files.getFileStore(folder).type(),
          megabytes,
          step == 0 ? "save" : "restore",
          own / 1e6,
          time.applyAsDouble(Way.SERIALIZED) / own,
          time.applyAsDouble(Way.STREAMED) / own,
          100 * time.applyAsDouble(Way.LIMIT) / own);
    }
  }

  private static void maps(Path folder) throws IOException {
    Maps ours = new Maps(folder + "/store", true);
    Maps peer = new Maps(folder + "/h2", false);
    for (int entries : new int[] {10_000, 100_000, 1_000_000}) {
      ours.growTo(entries);
      peer.growTo(entries);
      String row =
          String.format(Locale.ROOT, "| %s | %,d | ", Files.getFileStore(folder).type(), entries);
      race(row + "read", ours, peer, map -> map.reads(entries < 100_000 ? 200_000 : 10_000));
      race(row + "commit of 1", ours, peer, map -> map.commits(500, 1));
      race(row + "commit of 100", ours, peer, map -> map.commits(10, 100));
      race(row + "open, read and commit", ours, peer, Maps::opening);
    }
    ours.close();
    peer.close();
  }

  /** As many rounds warm up as count. */
  private static void race(String row, Maps ours, Maps peer, ToLongFunction<Maps> work) {
    List<Long> own = new ArrayList<>();
    List<Long> other = new ArrayList<>();
    for (int round = 0; round < 2 * ROUNDS; round++) {
      own.add(work.applyAsLong(ours));
      other.add(work.applyAsLong(peer));
    }
    double time = median(own.subList(ROUNDS, 2 * ROUNDS));
    System.out.printf(
        Locale.ROOT,
        "%s | %,.2f µs | %.1f× |%n",
        row,
        time / 1e3,
        median(other.subList(ROUNDS, 2 * ROUNDS)) / time);
  }
}
