package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.store.StoreException.Reason;
import java.io.IOException;
import java.util.EnumMap;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FaultTest {
  @ParameterizedTest
  @MethodSource("dev.cleave.store.Stores#seeds")
  void anErrorFailsTheTransactionAndLosesNothingCommitted(int seed) {
    Random random = new Random(seed);
    Workload workload = new Workload(seed);
    SimulatedDisk disk = Stores.empty();
    Store store = Stores.open(disk);
    Map<Reason, Integer> failures = new EnumMap<>(Reason.class);
    for (int step = 0; step < 400; step++) {
      int[] left = {random.nextInt(step % 2 == 0 ? 4 : 24)};
      int run = 1 + random.nextInt(2) * random.nextInt(4);
      disk.before =
          () -> {
            if (--left[0] < 0 && left[0] >= -run) {
              throw new IOException("Input/output error");
            }
          };
      Reason reason = null;
      try {
        workload.step(store);
      } catch (StoreException e) {
        reason = e.reason();
        failures.merge(reason, 1, Integer::sum);
      }
      disk.before = () -> {};
      if (reason == Reason.IN_DOUBT) {
        assertThat(Stores.refusal(store::names)).isEqualTo(Reason.IN_DOUBT);
        assertThat(Workload.State.of(Stores.open(disk.crash(random))))
            .isIn(workload.acknowledged, workload.attempted);
        store = Stores.open(disk);
        assertThat(Workload.State.of(store)).isIn(workload.acknowledged, workload.attempted);
        workload.restart(Workload.State.of(store));
      }
      store.verify();
      assertThat(Workload.State.of(store)).isEqualTo(workload.acknowledged);
      assertThat(Workload.State.of(Stores.open(disk.crash(random))))
          .isEqualTo(workload.acknowledged);
    }
    assertThat(failures).containsOnlyKeys(Reason.IO, Reason.IN_DOUBT);
  }

  @Test
  void aFullDiskStillOpensReadsAndFreesRoom() {
    SimulatedDisk disk = Stores.empty();
    disk.capacity = 1_000_000;
    Table<Integer, byte[]> table = Stores.open(disk).table("t", Codec.INTEGER, Codec.BYTES);
    assertThatThrownBy(
            () -> {
              while (true) {
                table.put(table.size(), new byte[3000]);
              }
            })
        .isInstanceOf(StoreException.class)
        .hasMessageContaining("No space left on device");
    int held = table.size();
    assertThat(held).isGreaterThan(200);

    Store again = Stores.open(disk);
    Table<Integer, byte[]> same = again.table("t", Codec.INTEGER, Codec.BYTES);
    assertThat(same).hasSize(held);
    same.headMap(50).clear();
    for (int key = 0; key < 40; key++) {
      same.put(key, new byte[3000]);
    }
    again.drop("t");
    again.blob("b").write(0, Stores.bytes(new Random(1), 600_000), 0, 600_000);
    again.verify();
  }

  @Test
  void smallCommitsOnAFullDiskLeaveRoomToDropData() {
    SimulatedDisk disk = Stores.empty();
    disk.capacity = 4_000_000;
    Store store = Stores.open(disk);
    Table<Integer, byte[]> table = store.table("t", Codec.INTEGER, Codec.BYTES);
    store.transaction(
        () -> IntStream.range(0, 20_000).forEach(key -> table.put(key, new byte[100])));
    Random random = new Random(1);
    Blob blob = store.blob("b");
    Reason full =
        Stores.refusal(
            () -> {
              while (true) {
                blob.write(blob.size(), Stores.bytes(random, 4096), 0, 4096);
              }
            });
    assertThat(full).isEqualTo(Reason.IO);
    for (int i = 0; i < 500; i++) {
      table.remove(random.nextInt(20_000));
    }
    assertThat(Stores.open(disk).drop("b")).isTrue();
  }

  @Test
  void withACounterAFailedRootNeedsANewOpening() {
    SimulatedDisk disk = Stores.empty();
    Stores.Count counter = new Stores.Count(0);
    Table<Long, Long> table =
        Stores.open(disk, Stores.KEY, counter).table("t", Codec.LONG, Codec.LONG);
    table.put(1L, 1L);
    int[] steps = {0};
    disk.before =
        () -> {
          if (++steps[0] == 3) {
            throw new IOException("Input/output error");
          }
        };
    assertThat(Stores.refusal(() -> table.put(1L, 2L))).isEqualTo(Reason.IN_DOUBT);
    assertThat(Stores.open(disk, Stores.KEY, counter).table("t", Codec.LONG, Codec.LONG).get(1L))
        .isIn(1L, 2L);
  }

  @Test
  void aPartThatFailsSpoilsTheTransactionAroundIt() {
    SimulatedDisk disk = Stores.empty();
    disk.capacity = 300_000;
    Store store = Stores.open(disk);
    byte[] large = Stores.bytes(new Random(1), 500_000);
    assertThatThrownBy(
            () ->
                store.transaction(
                    () ->
                        assertThat(
                                Stores.refusal(
                                    () -> store.blob("b").write(0, large, 0, large.length)))
                            .isEqualTo(Reason.IO)))
        .isInstanceOf(IllegalStateException.class);
    assertThat(store.names()).isEmpty();
    store.verify();
  }
}
