package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.store.StoreException.Reason;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CounterTest {
  private final Stores.Count counter = new Stores.Count(0);

  private Table<String, String> open(SimulatedDisk disk) {
    return Stores.open(disk, Stores.KEY, counter).table("t", Codec.STRING, Codec.STRING);
  }

  @Test
  void everyOlderCopyIsRefused() {
    SimulatedDisk disk = Stores.empty();
    List<byte[]> copies = new ArrayList<>(List.of(disk.contents()));
    Table<String, String> table = open(disk);
    for (int i = 0; i < 5; i++) {
      copies.add(disk.contents());
      table.put("n", "" + i);
    }
    for (byte[] copy : copies) {
      assertThat(Stores.refusal(() -> open(new SimulatedDisk(copy)))).isEqualTo(Reason.ROLLED_BACK);
    }
    assertThat(open(disk)).containsEntry("n", "4");
  }

  @Test
  void aRootThatACrashLeftCannotReplaceALaterCommit() {
    SimulatedDisk disk = Stores.empty();
    Table<String, String> table = open(disk);
    byte[] before = disk.contents();
    long count = counter.value;
    table.put("n", "never acknowledged");
    // As if the host had stopped the enclave just before the counter moved.
    counter.value = count;

    open(new SimulatedDisk(before));
    assertThat(Stores.refusal(() -> open(disk))).isEqualTo(Reason.ROLLED_BACK);
  }

  @Test
  void ofTwoOpenCopiesTheFirstStops() {
    SimulatedDisk disk = Stores.empty();
    Table<String, String> first = open(disk);
    open(new SimulatedDisk(disk.contents()));
    assertThat(Stores.refusal(() -> first.put("n", "1"))).isEqualTo(Reason.ROLLED_BACK);
    assertThat(Stores.refusal(() -> first.get("n"))).isEqualTo(Reason.ROLLED_BACK);
  }

  @Test
  void aBackupNeedsConsentAndARemovedFileIsNoticed(@TempDir Path folder) throws IOException {
    Path file = folder.resolve("state");
    StoreOptions counted = StoreOptions.defaults().counter(counter);
    Store.open(file, Stores.KEY, counted).close();
    byte[] backup = Files.readAllBytes(file);
    Store.open(file, Stores.KEY, counted).close();
    assertThat(Stores.refusal(() -> Store.open(file, Stores.KEY))).isEqualTo(Reason.ROLLED_BACK);
    Files.delete(file);
    assertThat(Stores.refusal(() -> Store.open(file, Stores.KEY, counted)))
        .isEqualTo(Reason.ROLLED_BACK);
    assertThat(folder).isEmptyDirectory();

    Files.write(file, backup);
    assertThat(Stores.refusal(() -> Store.open(file, Stores.KEY, counted)))
        .isEqualTo(Reason.ROLLED_BACK);
    Store.open(file, Stores.KEY, counted.insecureAcceptRollback()).close();
    Store.open(file, Stores.KEY, counted).close();
  }
}
