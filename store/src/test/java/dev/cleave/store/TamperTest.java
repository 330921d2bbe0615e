package dev.cleave.store;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.store.StoreException.Reason;
import dev.cleave.store.internal.disk.Medium;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class TamperTest {
  private static final int PAGE = Medium.PAGE;
  private static final List<byte[]> history = new ArrayList<>();
  private static final List<Workload.State> states = new ArrayList<>();
  private static byte[] latest;
  private static Workload.State truth;

  /** The pages that opening and verifying read. The rest hold nothing. */
  private static final BitSet inUse = new BitSet();

  @BeforeAll
  static void fill() {
    SimulatedDisk disk = Stores.empty();
    Store store = Stores.open(disk);
    Workload workload = new Workload(7);
    while (history.size() < 90
        || workload.acknowledged.mirror().isEmpty()
        || workload.acknowledged.table().size() < 60) {
      workload.step(store);
      history.add(disk.contents());
      states.add(workload.acknowledged);
    }
    latest = disk.contents();
    truth = workload.acknowledged;
    SimulatedDisk copy = new SimulatedDisk(latest);
    Stores.open(copy).verify();
    inUse.or(copy.pagesRead);
  }

  /** Returns whether the change was refused. If not, it must have changed nothing. */
  private static boolean refuses(byte[] changed) {
    try {
      Store store = Stores.open(changed);
      assertThat(Workload.State.of(store)).isEqualTo(truth);
      store.verify();
      return false;
    } catch (StoreException e) {
      assertThat(e.reason()).isIn(Reason.DAMAGED, Reason.UNREADABLE);
      return true;
    }
  }

  private static byte[] flipped(int at) {
    byte[] changed = latest.clone();
    changed[at] ^= (byte) (1 << at % 8);
    return changed;
  }

  private static byte[] withPage(byte[] file, int page, byte[] source, int sourcePage) {
    byte[] changed = file.clone();
    System.arraycopy(source, sourcePage * PAGE, changed, page * PAGE, PAGE);
    return changed;
  }

  @Test
  void aFlippedByteIsRefusedInEveryPageThatIsUsed() {
    Random random = new Random(1);
    assertThat(inUse.cardinality()).isGreaterThan(30);
    for (int page = 2; page < latest.length / PAGE; page++) {
      for (int offset : new int[] {0, random.nextInt(PAGE), PAGE - 1}) {
        assertThat(refuses(flipped(page * PAGE + offset)))
            .as("page %d", page)
            .isEqualTo(inUse.get(page));
      }
    }
  }

  @Test
  void noFlipInARootBringsBackTheCommitBefore() {
    int refused = 0;
    int tried = 0;
    for (int at = 0; at < PAGE; at += at < 64 ? 1 : 61, tried++) {
      refused += refuses(flipped(at)) || refuses(flipped(PAGE + at)) ? 1 : 0;
    }
    assertThat(refused).isEqualTo(tried);
  }

  @Test
  void oneRootsTokenIsNoGoodInTheOthersPage() {
    for (int page = 0; page < 2; page++) {
      byte[] changed = flipped(page * PAGE + 100);
      System.arraycopy(latest, page * PAGE + 16, changed, (1 - page) * PAGE + 16, 8);
      assertThat(refuses(changed)).isTrue();
    }
  }

  @Test
  void swappedPagesAreRefused() {
    Random random = new Random(2);
    for (int page : inUse.stream().toArray()) {
      int other = page < 2 ? 1 - page : page + 1 + random.nextInt(9);
      other %= latest.length / PAGE;
      assertThat(refuses(withPage(withPage(latest, page, latest, other), other, latest, page)))
          .isTrue();
    }
  }

  @Test
  void aFileThatIsCutAnywhereIsRefused() {
    for (int length = 0; length < latest.length; length += PAGE) {
      assertThat(refuses(Arrays.copyOf(latest, length))).isTrue();
      assertThat(refuses(Arrays.copyOf(latest, length + PAGE - 1))).isTrue();
    }
  }

  @Test
  void anOlderPageIsRefused() {
    Set<ByteBuffer> tried = new HashSet<>();
    for (byte[] older : history) {
      for (int page : inUse.stream().filter(one -> one < older.length / PAGE).toArray()) {
        ByteBuffer stale = ByteBuffer.wrap(older, page * PAGE, PAGE);
        if (!stale.equals(ByteBuffer.wrap(latest, page * PAGE, PAGE)) && tried.add(stale)) {
          // The root before the last is not needed, so its page may pass.
          assertThat(refuses(withPage(latest, page, older, page)) || page < 2).isTrue();
        }
      }
    }
    assertThat(tried).hasSizeGreaterThan(100);
  }

  @Test
  void olderRootsGiveTheirWholeStateOrNothing() {
    int refused = 0;
    for (int i = 0; i < history.size(); i++) {
      byte[] changed = withPage(withPage(latest, 0, history.get(i), 0), 1, history.get(i), 1);
      try {
        assertThat(Workload.State.of(Stores.open(changed))).isEqualTo(states.get(i));
      } catch (StoreException e) {
        refused++;
      }
    }
    assertThat(refused).isBetween(1, history.size() - 1);
  }

  @Test
  void theFileHoldsNoPlaintext() {
    String file = new String(latest, ISO_8859_1);
    assertThat(file)
        .doesNotContain("kkkkkkkk", "table", "Ledger", truth.mirror().get(0).substring(0, 12));
  }

  @Test
  void theSameWritesAfterARollbackShareNoCiphertext() {
    Set<ByteBuffer> blocks = new HashSet<>();
    for (int run = 0; run < 3; run++) {
      SimulatedDisk disk = new SimulatedDisk(latest);
      Store store = Stores.open(disk);
      byte[] same = new byte[200_000];
      Arrays.fill(same, (byte) 1);
      store.blob("more").write(0, same, 0, same.length);
      byte[] now = disk.contents();
      byte[] was = Arrays.copyOf(latest, now.length);
      for (int page = 0; page < now.length / PAGE; page++) {
        ByteBuffer block = ByteBuffer.wrap(now, page * PAGE + 2048, 16);
        if (!block.equals(ByteBuffer.wrap(was, page * PAGE + 2048, 16))) {
          assertThat(blocks.add(block)).isTrue();
        }
      }
    }
    assertThat(blocks).hasSizeGreaterThan(150);
  }
}
