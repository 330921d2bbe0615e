package dev.cleave.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.internal.Area;
import dev.cleave.store.internal.Pieces;
import dev.cleave.store.internal.graph.GraphReader;
import dev.cleave.store.internal.graph.GraphWriter;
import dev.cleave.store.internal.graph.Numbering;
import dev.cleave.store.internal.graph.Output;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A graph of ordinary objects with a durable copy. It may hold the application's classes and
 * records, enums, arrays, strings, numbers and the usual collections, with sharing and cycles.
 * Transient and static fields are left out, and restoring runs no constructor but a record's.
 */
public final class Mirror<T> {
  private final Area area;
  private final T root;
  private final boolean restored;
  private final byte[] piece = new byte[Output.MOST_BYTES];

  /** What each object was called in the last save. */
  private Numbering numbering = new Numbering();

  Mirror(Area area, Class<T> type, Supplier<? extends T> fresh) {
    this.area = area;
    T saved = area.engine.<@Nullable T>read(oneCommit -> restore(type));
    restored = saved != null;
    root = saved != null ? saved : requireNonNull(fresh.get(), "A mirror's root cannot be null.");
  }

  private @Nullable T restore(Class<T> type) {
    Pieces pieces = new Pieces(area);
    return pieces.isEmpty() ? null : new GraphReader(pieces.input(), numbering).read(type);
  }

  /** The root, which is always the same object. */
  public T get() {
    return root;
  }

  /** Whether the graph came from the store. */
  public boolean isRestored() {
    return restored;
  }

  /**
   * Stores the graph as it is now, atomically, and writes only the parts that changed. No other
   * thread may change the graph meanwhile. If this or the transaction around it fails, the store
   * keeps the last save and the objects stay as they are.
   *
   * @throws IllegalArgumentException if the graph holds something that cannot be mirrored
   */
  public void save() {
    area.engine.transaction(
        () -> {
          Pieces.Revision revision = new Pieces(area).revise();
          Numbering next = numbering.successor();
          new GraphWriter(new Output(revision, piece), next).write(root);
          revision.finish();
          numbering = next.settled();
          return true;
        });
  }
}
