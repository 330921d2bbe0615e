package dev.cleave.store.internal;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.StoreException;
import dev.cleave.store.internal.block.Blocks;
import dev.cleave.store.internal.block.DataKeys;
import dev.cleave.store.internal.block.Ref;
import dev.cleave.store.internal.disk.Medium;
import dev.cleave.store.internal.tree.Snapshot;
import dev.cleave.store.internal.tree.Tree;
import java.io.IOException;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Makes and commits changes, for one thread at a time. A small commit is one root and one flush. A
 * checkpoint first flushes new blocks, which overwrite nothing that the last root needs.
 */
final class Writer {
  /** With more generations than this, all blocks move to the latest. */
  private static final int MOST_GENERATIONS = 16;

  private final Medium medium;
  private final RootKeys rootKeys;
  private final Slots slots;
  private final Freshness freshness;
  private final Blocks blocks;
  private final Tree tree;
  private final Log log = new Log();
  private Root root;
  private volatile Snapshot committed;
  private boolean rewriting;

  /** Why nothing more can be done, once that is so. */
  volatile @Nullable StoreException ended;

  Writer(Medium medium, RootKeys rootKeys, Freshness freshness, long cacheBytes)
      throws IOException {
    this.medium = medium;
    this.rootKeys = rootKeys;
    this.freshness = freshness;
    slots = new Slots(medium, rootKeys);
    Slots.Found found = slots.recover();
    root = found.root();
    freshness.admit(root.count());
    blocks = new Blocks(medium, root.keys(), root.bitmap());
    tree = new Tree(blocks, root.tree(), cacheBytes);
    Log.replay(root.log(), tree);
    log.resetTo(root.log());
    blocks.committed(false);
    committed = tree.snapshot();
    if (!found.current()) {
      rewriting = root.keys().count() >= MOST_GENERATIONS;
      addKey();
    }
    // This tells an earlier opener that it has lost the store.
    commit(Runnable::run);
    if (freshness.isCounted() || !found.current()) {
      // The host may hold a root that a crash left with the count that was just used. And the other
      // page still opens with the older key.
      commit(Runnable::run);
    }
  }

  Snapshot committed() {
    return committed;
  }

  Snapshot working() {
    return tree.snapshot();
  }

  void put(byte[] key, byte[] value, int from, int length) {
    tree.put(key, value, from, length);
    changed(key, value, from, length);
  }

  void remove(byte[] key) {
    tree.remove(key);
    changed(key, key, 0, -1);
  }

  private void changed(byte[] key, byte[] value, int from, int length) {
    log.add(key, value, from, length);
    if (tree.isHeavy()) {
      log.overflow();
      tree.write(false);
    }
  }

  /**
   * Whoever has the store's older key must not read what is written from now on. An abort keeps the
   * new data key, since the next root is under the new version all the same.
   */
  private void addKey() {
    root = root.with(root.keys().andAnother());
    blocks.use(root.keys());
  }

  /** The next commit is under the latest version of the key, and has all blocks under a new one. */
  void rotate() {
    if (rootKeys.refresh()) {
      addKey();
    }
    blocks.use(root.keys().andAnother());
    rewriting = true;
  }

  void verify() {
    blocks.verify(working().verify());
  }

  /** Before a transaction writes into pages that it holds to be free. */
  void requireOwnership() {
    try {
      if (!slots.isOurs()) {
        throw end(
            new StoreException(
                StoreException.Reason.IN_USE,
                "The store "
                    + medium.place()
                    + " was opened elsewhere or changed while it was open here. Open it again."));
      }
    } catch (IOException e) {
      throw medium.failure(e);
    }
  }

  /** {@code exclusively} runs what no reader may overlap. */
  void commit(Executor exclusively) {
    // Only a checkpoint frees pages, and on a full disk the next transaction needs them.
    byte[] changes = rewriting || blocks.hasFresh() || tree.hasFreedValue() ? null : log.toBytes();
    Root logged =
        changes == null
            ? null
            : new Root(0, root.length(), blocks.keys(), root.bitmap(), root.tree(), changes);
    boolean small = logged != null && logged.bytes() <= Slots.ROOM && hasRoomForCheckpoint();
    Root next = (small ? requireNonNull(logged) : checkpoint()).counted(freshness.next());
    requireOwnership();
    store(next);
    try {
      exclusively.execute(
          () -> {
            root = next;
            committed = tree.snapshot();
            blocks.use(next.keys());
            blocks.committed(!small);
            log.resetTo(next.log());
            rewriting = false;
          });
    } catch (Error e) {
      throw end(inDoubt(e));
    }
  }

  /** Small commits must not pile up more changed nodes than a full disk could take. */
  private boolean hasRoomForCheckpoint() {
    int unwritten = tree.snapshot().unwritten();
    return unwritten <= committed.unwritten() || blocks.hasRoomFor(unwritten);
  }

  private Root checkpoint() {
    byte[] top = tree.write(rewriting);
    Ref bitmap;
    try {
      bitmap = blocks.writeBitmap(rewriting);
      medium.flush();
    } catch (IOException e) {
      throw medium.failure(e);
    }
    DataKeys keys = rewriting ? blocks.keys().lastAlone() : blocks.keys();
    return new Root(0, medium.length(), keys, bitmap, top, new byte[0]);
  }

  private void store(Root next) {
    try {
      slots.write(next);
    } catch (IOException e) {
      throw takeBack(e);
    } catch (RuntimeException | Error e) {
      throw end(inDoubt(e));
    }
    try {
      freshness.advance();
    } catch (RuntimeException | Error e) {
      throw end(e instanceof StoreException forked ? forked : inDoubt(e));
    }
  }

  /** A root that failed may be on the disk all the same, so the last good one goes over it. */
  private StoreException takeBack(IOException cause) {
    try {
      // With a counter, the host would hold two roots of one count.
      if (!freshness.isCounted()) {
        slots.write(root);
        return medium.failure(cause);
      }
    } catch (IOException | RuntimeException | Error again) {
      cause.addSuppressed(again);
    }
    return end(inDoubt(cause));
  }

  private StoreException inDoubt(Throwable cause) {
    return new StoreException(
        StoreException.Reason.IN_DOUBT,
        "A commit to the store "
            + medium.place()
            + " failed at its last step: "
            + cause.getMessage()
            + ". It took effect wholly or not at all. Close the store and open it again.",
        cause);
  }

  private StoreException end(StoreException why) {
    ended = why;
    return why;
  }

  StoreException faulted(InternalError fault) {
    return blocks.faulted(fault);
  }

  void abort() {
    tree.revertTo(committed);
    blocks.aborted();
    blocks.use(root.keys());
    log.resetTo(root.log());
    rewriting = false;
  }
}
