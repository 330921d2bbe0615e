package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.store.StoreException.Reason;
import dev.cleave.store.internal.Roots;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class KeysTest {
  private final SimulatedDisk disk = Stores.empty();
  private final Workload workload = new Workload(3);

  private void work(Store store, int steps) {
    for (int step = 0; step < steps; step++) {
      workload.step(store);
    }
  }

  @Test
  void aStoreMovesThroughManyKeysAndLeavesEachBehind() {
    for (int generation = 2; generation < 60; generation++) {
      StoreKey earlier = Stores.key(generation - 1);
      Store store = Stores.open(disk, Stores.key(generation).orElse(earlier), null);
      assertThat(
              Stores.refusal(() -> Stores.open(new SimulatedDisk(disk.contents()), earlier, null)))
          .isEqualTo(Reason.UNREADABLE);
      byte[] own = Stores.bytes(new Random(generation), 5000);
      store.blob("b" + generation).write(0, own, 0, own.length);
      store.verify();
    }
  }

  @Test
  void aCrashWhileMovingLeavesAStoreThatOpens() {
    work(Stores.open(disk), 30);
    StoreKey both = Stores.key(2).orElse(Stores.KEY);
    Random random = new Random(1);
    List<byte[]> crashes = new ArrayList<>();
    disk.after = () -> crashes.addAll(List.of(disk.crash(random), disk.crash(random)));
    Stores.open(disk, both, null);
    assertThat(crashes)
        .hasSizeGreaterThan(10)
        .allSatisfy(
            left ->
                assertThat(Workload.State.of(Stores.open(new SimulatedDisk(left), both, null)))
                    .isEqualTo(workload.acknowledged));
  }

  @Test
  void rotationLeavesNoPageInUse() {
    Store store = Stores.open(disk);
    work(store, 60);
    byte[] before = disk.contents();
    store.rotateKeys();

    SimulatedDisk after = new SimulatedDisk(disk.contents());
    Store again = Stores.open(after);
    again.verify();
    assertThat(Workload.State.of(again)).isEqualTo(workload.acknowledged);
    byte[] was = Arrays.copyOf(before, disk.contents().length);
    assertThat(after.pagesRead.stream().map(page -> page * Medium.PAGE))
        .hasSizeGreaterThan(10)
        .noneMatch(
            at -> Arrays.equals(was, at, at + Medium.PAGE, disk.contents(), at, at + Medium.PAGE));
  }

  private List<String> dataKeys(StoreKey key) throws IOException {
    return Roots.dataKeys(new SimulatedDisk(disk.contents()), key.sources);
  }

  @Test
  void rotatingAndMovingBringNewDataKeysEvenAfterManyFailures() throws IOException {
    Store store = Stores.open(disk);
    store.blob("b").write(0, Stores.bytes(new Random(1), 900_000), 0, 900_000);
    List<String> first = dataKeys(Stores.KEY);
    disk.capacity = disk.length();
    for (int i = 0; i < 150; i++) {
      assertThat(Stores.refusal(store::rotateKeys)).isEqualTo(Reason.IO);
      store.table("t", Codec.LONG, Codec.LONG).put(1L, 1L);
    }
    disk.capacity = Long.MAX_VALUE;
    assertThat(dataKeys(Stores.KEY)).isEqualTo(first);

    Store moved = Stores.open(disk, Stores.key(2).orElse(Stores.KEY), null);
    List<String> second = dataKeys(Stores.key(2));
    assertThat(second).hasSize(2).doesNotHaveDuplicates().startsWith(first.get(0));
    moved.rotateKeys();
    assertThat(dataKeys(Stores.key(2))).hasSize(1).doesNotContainAnyElementsOf(second);
  }

  @Test
  void aShortKeyIsRefused() {
    assertThatThrownBy(() -> StoreKey.of(new byte[15])).hasMessageContaining("at least 16");
  }
}
