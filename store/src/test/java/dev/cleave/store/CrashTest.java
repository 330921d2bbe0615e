package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class CrashTest {
  private static final int STEPS = 60;

  /** What a disk and a counter held after a crash. */
  private record Remains(SimulatedDisk disk, Stores.Count counter) {}

  private final List<Remains> remains = new ArrayList<>();
  private int before;
  private int after;

  @ParameterizedTest
  @MethodSource("dev.cleave.store.Stores#seeds")
  void aCrashAtAnyStepLeavesTheStateBeforeOrAfter(int seed) {
    Random random = new Random(seed);
    Workload workload = new Workload(seed);
    Remains now = new Remains(Stores.empty(), seed % 2 == 0 ? new Stores.Count(0) : null);
    Stores.open(now.disk, Stores.KEY, now.counter).close();
    Store store = openWatched(now, workload, random);
    for (int step = 0; step < STEPS; step++) {
      remains.clear();
      workload.step(store);
      // Once a commit is acknowledged, nothing else will do.
      check(now, workload, random);
      if (step % 8 == 7) {
        // Goes on from one of the crashes, and crashes during the recovery too.
        Remains crashed = remains.get(random.nextInt(remains.size()));
        now = copy(crashed.disk.contents(), crashed.counter);
        workload.restart(recover(crashed));
        store = openWatched(now, workload, random);
      }
    }
    assertThat(before).isPositive();
    assertThat(after).isPositive();
    System.out.printf("seed %d: %,d crashes within commits%n", seed, before + after);
  }

  @Test
  void aTransactionThatIsWrittenInPartsIsAtomicToo() {
    SimulatedDisk disk = Stores.empty();
    Store store = Stores.open(disk);
    Table<Integer, String> table = store.table("t", Codec.INTEGER, Codec.STRING);
    Consumer<String> fill =
        letter -> IntStream.range(0, 4000).forEach(key -> table.put(key, letter.repeat(1500)));
    store.transaction(() -> fill.accept("a"));
    Random random = new Random(1);
    List<Set<String>> found = new ArrayList<>();
    disk.after =
        () -> {
          if (random.nextInt(250) == 0) {
            Store crashed = Stores.open(disk.crash(random));
            crashed.verify();
            found.add(Set.copyOf(crashed.table("t", Codec.INTEGER, Codec.STRING).values()));
          }
        };
    assertThatThrownBy(
            () ->
                store.transaction(
                    () -> {
                      fill.accept("b");
                      throw new IOException();
                    }))
        .isInstanceOf(IOException.class);
    assertThat(found).isNotEmpty();
    store.transaction(() -> fill.accept("c"));
    store.verify();
    assertThat(found).containsOnly(Set.of("a".repeat(1500)));
    assertThat(
            Set.copyOf(
                Stores.open(disk.crash(random)).table("t", Codec.INTEGER, Codec.STRING).values()))
        .containsExactly("c".repeat(1500));
  }

  @Test
  void aCrashMayLoseBothTokensAndTheRecoveryCrashAgain() {
    SimulatedDisk disk = Stores.empty();
    Table<Long, Long> table = Stores.open(disk).table("t", Codec.LONG, Codec.LONG);
    byte[] earlier = disk.contents();
    table.put(1L, 1L);
    table.put(1L, 2L);
    byte[] left = disk.contents();
    for (int word : new int[] {16, Medium.PAGE + 16}) {
      System.arraycopy(earlier, word, left, word, Long.BYTES);
    }
    SimulatedDisk recovering = new SimulatedDisk(left);
    Random random = new Random(1);
    List<byte[]> crashes = new ArrayList<>();
    recovering.after =
        () -> Stream.generate(() -> recovering.crash(random)).limit(20).forEach(crashes::add);
    Stores.open(recovering);
    assertThat(crashes)
        .isNotEmpty()
        .allMatch(crash -> Stores.open(crash).table("t", Codec.LONG, Codec.LONG).get(1L) == 2);
  }

  private Store openWatched(Remains live, Workload workload, Random random) {
    live.disk.after = () -> check(live, workload, random);
    if (live.counter != null) {
      live.counter.after = live.disk.after;
    }
    return Stores.open(live.disk, Stores.KEY, live.counter);
  }

  private static Remains copy(byte[] contents, Stores.Count counter) {
    return new Remains(
        new SimulatedDisk(contents), counter == null ? null : new Stores.Count(counter.value));
  }

  private void check(Remains live, Workload workload, Random random) {
    for (byte[] left :
        List.of(live.disk.contents(), live.disk.crash(random), live.disk.crash(random))) {
      Remains crashed = copy(left, live.counter);
      remains.add(crashed);
      Workload.State found = recover(crashed);
      assertThat(found).isIn(workload.acknowledged, workload.attempted);
      if (!workload.acknowledged.equals(workload.attempted)) {
        before += found.equals(workload.acknowledged) ? 1 : 0;
        after += found.equals(workload.attempted) ? 1 : 0;
      }
    }
  }

  private static Workload.State recover(Remains crashed) {
    Remains own = copy(crashed.disk.contents(), crashed.counter);
    Store store = Stores.open(own.disk, Stores.KEY, own.counter);
    store.verify();
    return Workload.State.of(store);
  }
}
