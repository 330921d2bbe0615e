package dev.cleave.store.internal.block;

import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;

/**
 * Which pages can be written. One that the last checkpoint uses stays taken until the next is
 * durable. For the thread that writes.
 */
final class Space {
  /** The two roots. */
  static final int FIRST_PAGE = 2;

  private static final int LEAST_GROWTH = 1 << 18;
  private static final int MOST_GROWTH = 1 << 26;
  static final int SPARE_PAGES = 32;
  private static final int SIZES = 18;

  private final Medium medium;
  private final BitSet taken = new BitSet();

  /** Taken by this transaction, and so in no root. */
  private final BitSet fresh = new BitSet();

  /** Pairs of a page and a count, which the next checkpoint will not use. */
  private int[] released = new int[64];

  /** The pages that are taken between transactions, or -1 until they are counted. */
  private int counted = -1;

  private int releases;
  private int committedReleases;

  /** For each size, a page before which there is no room for it. */
  private final int[] starts = new int[SIZES];

  Space(Medium medium) {
    this.medium = medium;
  }

  void markTaken(BitSet pages) {
    taken.or(pages);
  }

  int take(int pages) throws IOException {
    int size = Math.min(pages, SIZES - 1);
    int page = taken.nextClearBit(Math.max(starts[size], FIRST_PAGE));
    for (int next; (next = taken.nextSetBit(page)) >= 0 && next - page < pages; ) {
      page = taken.nextClearBit(next);
    }
    if (page > Integer.MAX_VALUE - pages) {
      throw new IOException("a store holds at most 8 TiB");
    }
    reach((page + (long) pages) * Medium.PAGE);
    starts[size] = page + pages;
    taken.set(page, page + pages);
    fresh.set(page, page + pages);
    return page;
  }

  /** Leaves room for a later commit that removes data, which a full disk would else refuse too. */
  void keepSpare(int used) throws IOException {
    reach((FIRST_PAGE + SPARE_PAGES + (long) used) * Medium.PAGE);
  }

  private void reach(long end) throws IOException {
    long length = medium.length();
    if (end > length) {
      long step = Math.min(Math.max(length / 8 / LEAST_GROWTH, 1) * LEAST_GROWTH, MOST_GROWTH);
      try {
        medium.grow(Math.max(end - length, step));
      } catch (IOException full) {
        if (end > medium.length()) {
          throw full;
        }
      }
    }
  }

  void release(Ref block) {
    int page = block.page();
    if (fresh.get(page)) {
      fresh.clear(page, page + block.pages());
      taken.clear(page, page + block.pages());
      for (int size = 0; size < SIZES; size++) {
        starts[size] = Math.min(starts[size], page);
      }
      return;
    }
    if (releases == released.length) {
      released = Arrays.copyOf(released, 2 * releases);
    }
    released[releases++] = page;
    released[releases++] = block.pages();
  }

  /** For a transaction that has taken nothing. */
  long free() {
    if (counted < 0) {
      counted = taken.cardinality();
    }
    return medium.length() / Medium.PAGE - FIRST_PAGE - counted;
  }

  boolean hasFresh() {
    return !fresh.isEmpty();
  }

  /** The pages that a checkpoint would use now. */
  BitSet inUse() {
    return withoutReleased((BitSet) taken.clone());
  }

  private BitSet withoutReleased(BitSet pages) {
    for (int i = 0; i < releases; i += 2) {
      pages.clear(released[i], released[i] + released[i + 1]);
    }
    return pages;
  }

  void committed(boolean checkpoint) {
    if (checkpoint) {
      withoutReleased(taken);
      counted = -1;
      releases = 0;
      fresh.clear();
      Arrays.fill(starts, 0);
    }
    committedReleases = releases;
  }

  void aborted() {
    taken.andNot(fresh);
    fresh.clear();
    releases = committedReleases;
    Arrays.fill(starts, 0);
  }
}
