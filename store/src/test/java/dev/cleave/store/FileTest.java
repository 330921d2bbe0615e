package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.store.StoreException.Reason;
import dev.cleave.store.internal.disk.LockedFile;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** On real files, on a disk and in memory. */
class FileTest {
  @TempDir Path folder;

  private static Table<Integer, Long> accounts(Store store) {
    return store.table("accounts", Codec.INTEGER, Codec.LONG);
  }

  @Test
  void readersSeeOnlyWholeCommitsWhileWritersRun() throws Exception {
    try (Store store =
        Store.open(folder.resolve("s"), Stores.KEY, StoreOptions.defaults().cacheBytes(0))) {
      Blob blob = store.blob("b");
      Callable<Integer> writer =
          () -> {
            for (int i = 0; i < 150; i++) {
              byte[] same = new byte[50_000];
              Arrays.fill(same, accounts(store).merge(0, 1L, Long::sum).byteValue());
              blob.write(0, same, 0, same.length);
            }
            return 0;
          };
      Callable<Integer> reader =
          () -> {
            int mixed = 0;
            for (byte[] seen = new byte[50_000]; accounts(store).getOrDefault(0, 0L) < 300; ) {
              blob.read(0, seen, 0, seen.length);
              mixed += Arrays.equals(seen, 1, seen.length, seen, 0, seen.length - 1) ? 0 : 1;
            }
            return mixed;
          };
      ExecutorService threads = Executors.newCachedThreadPool();
      for (Future<Integer> result :
          threads.invokeAll(List.of(writer, writer, reader, reader), 2, TimeUnit.MINUTES)) {
        assertThat(result.get()).isZero();
      }
      threads.shutdown();
      store.verify();
    }
  }

  @Test
  void aSecondOpenerIsRefusedUntilTheFirstCloses() throws IOException {
    Path file = folder.resolve("s");
    Store first = Store.open(file, Stores.KEY);
    Path link = Files.createSymbolicLink(folder.resolve("link"), file);
    for (Path name : List.of(file, link, Files.createLink(folder.resolve("hard"), file))) {
      assertThat(Stores.refusal(() -> Store.open(name, Stores.KEY))).isEqualTo(Reason.IN_USE);
    }
    accounts(first).put(1, 2L);
    first.close();
    assertThatThrownBy(first::names).isInstanceOf(IllegalStateException.class);
    try (Store second = Store.open(file, Stores.KEY)) {
      assertThat(accounts(second)).containsEntry(1, 2L);
    }
  }

  @Test
  void whereNoLockHoldsTheEarlierOpenerStops() {
    SimulatedDisk shared = Stores.empty();
    Store first = Stores.open(shared);
    Store second = Stores.open(shared);
    assertThat(Stores.refusal(() -> accounts(first).put(1, 1L))).isEqualTo(Reason.IN_USE);
    accounts(second).put(1, 2L);
    second.verify();
  }

  @Test
  void interruptsCloseNothingWhileTheFileGrowsPastOnePartOfItsBitmap() throws Exception {
    byte[] bytes = Stores.bytes(new Random(1), 1 << 20);
    FutureTask<Long> work =
        new FutureTask<>(
            () -> {
              for (int opening = 0; opening < 3; opening++) {
                try (Store store = Store.open(folder.resolve("s"), Stores.KEY)) {
                  for (int i = 0; i < 50; i++) {
                    store.blob("b").write(store.blob("b").size(), bytes, 0, bytes.length);
                  }
                  store.verify();
                }
              }
              return Files.size(folder.resolve("s"));
            });
    Thread writer = new Thread(work);
    for (writer.start(); writer.isAlive(); Thread.sleep(1)) {
      writer.interrupt();
    }
    assertThat(work.get()).isGreaterThan(150 << 20);
  }

  @Test
  void aBlockMaySpanTwoWindowsOfTheMapping() throws IOException {
    Path sparse = folder.resolve("sparse");
    try (RandomAccessFile file = new RandomAccessFile(sparse.toFile(), "rw")) {
      file.setLength((1L << 31) - Medium.PAGE);
    }
    byte[] bytes = Stores.bytes(new Random(1), 4 * Medium.PAGE);
    try (Medium medium = LockedFile.open(sparse, empty -> {})) {
      medium.grow(bytes.length);
      for (long at : new long[] {(1L << 30) - Medium.PAGE, (1L << 31) - Medium.PAGE}) {
        byte[] back = new byte[bytes.length];
        medium.write(at, bytes, 0, bytes.length);
        medium.flush();
        medium.read(at, back, back.length);
        assertThat(back).isEqualTo(bytes);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aFileThatIsCutWhileOpenFailsEachUseAtOnce(boolean inMemory) throws IOException {
    Path place = inMemory ? Files.createTempDirectory(Path.of("/dev/shm"), "store") : folder;
    Path file = place.resolve("s");
    byte[] bytes = Stores.bytes(new Random(1), 100_000);
    Store store = Store.open(file, Stores.KEY);
    try (FileChannel host = FileChannel.open(file, StandardOpenOption.WRITE)) {
      Blob blob = store.blob("b");
      blob.write(0, bytes, 0, bytes.length);
      host.truncate(2 * Medium.PAGE);
      // Often enough for the compilers to take part.
      for (int i = 0; i < 20_000; i++) {
        assertThat(Stores.refusal(() -> blob.read(0, bytes, 0, 10)))
            .isIn(Reason.IO, Reason.DAMAGED);
      }
      assertThat(Stores.refusal(() -> store.blob("c").write(0, bytes, 0, bytes.length)))
          .isIn(Reason.IO, Reason.DAMAGED);
      assertThat(Stores.refusal(store::close)).isEqualTo(Reason.DAMAGED);
    } finally {
      Files.delete(file);
      if (inMemory) {
        Files.delete(place);
      }
    }
  }

  @Test
  void whatIsNotThisStoreIsRefusedAndLeftAlone() throws IOException {
    Path file = folder.resolve("s");
    Store.open(file, Stores.KEY).close();
    byte[] good = Files.readAllBytes(file);
    assertThatThrownBy(() -> Store.open(file, Stores.key(2))).hasMessageContaining("another key");
    Path other = Files.copy(file, folder.resolve("other"));
    assertThatThrownBy(() -> Store.open(other, Stores.KEY)).hasMessageContaining("another name");
    Store.open(other, Stores.KEY, StoreOptions.defaults().name("s")).close();
    assertThat(file).hasBinaryContent(good);

    good[13] = '2';
    Map.of("later Cleave", good, "too short", new byte[0], "is no store", new byte[10_000])
        .forEach(
            (message, contents) -> {
              assertThatThrownBy(() -> Store.open(Files.write(file, contents), Stores.KEY))
                  .hasMessageContaining(message);
              assertThat(file).hasBinaryContent(contents);
            });
    assertThatThrownBy(() -> Store.open(folder.resolve("no/s"), Stores.KEY))
        .hasMessageContaining("folder must exist");
    assertThatThrownBy(
            () ->
                Store.open(folder.resolve("new"), Stores.KEY, StoreOptions.defaults().mustExist()))
        .hasMessageContaining("missing");
  }

  @Test
  void aDraftThatACrashLeftIsReplaced() throws IOException {
    Files.write(folder.resolve("s.cleave-draft"), new byte[5000]);
    Store.open(folder.resolve("s"), Stores.KEY).close();
    assertThat(folder.toFile().list()).containsExactly("s");
  }
}
