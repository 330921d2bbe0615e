package dev.cleave.partition.closure;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A field, parameter or result, for all objects and callers together. Its value only grows. */
public final class Cell {
  private final TypeNode bound;
  private Value value = Value.NONE;
  private final List<Point> readers = new ArrayList<>(0);
  private final List<Cell> followers = new ArrayList<>(0);
  private boolean queued;
  private @Nullable Value last;
  private @Nullable TypeNode pool;

  Cell(TypeNode bound) {
    this.bound = bound;
  }

  /** One that is a pool from the start. */
  Cell(TypeNode bound, TypeNode pool) {
    this.bound = bound;
    this.pool = pool;
  }

  Value value() {
    return value;
  }

  /** The point runs again whenever the value grows. */
  public Value read(Point reader) {
    if (reader.link(this)) {
      readers.add(reader);
    }
    return value;
  }

  @SuppressWarnings("ReferenceEquality") // A join that adds nothing returns the same object.
  void add(Value arriving, Analysis analysis) {
    if (arriving == last) {
      return;
    }
    last = arriving;
    boolean object = bound.isVague();
    if (object || (bound.component != null && bound.component.isVague())) {
      analysis.pools.noteArrays(arriving);
    }
    Value grown = value;
    if (pool == null) {
      grown = value.join(arriving.as(bound), bound);
      if (object && grown.isCrowded()) {
        pool = analysis.types.pool();
        analysis.pools.add(pool, grown);
        grown = Value.of(pool.cone).join(unpooled(grown, analysis), bound);
      }
    } else {
      analysis.pools.add(pool, arriving);
      grown = value.join(unpooled(arriving, analysis), bound);
    }
    if (grown != value) {
      value = grown;
      if (!queued && !(readers.isEmpty() && followers.isEmpty())) {
        queued = true;
        analysis.agenda.changed(this);
      }
    }
  }

  /** What of a value a pool does not hold. */
  private static Value unpooled(Value value, Analysis analysis) {
    Atom escaped = analysis.types.escaped.cone;
    return (value.atoms().contains(escaped) ? Value.of(escaped) : Value.NONE)
        .withNull(value.isNullable());
  }

  void feed(Cell follower, Analysis analysis) {
    followers.add(follower);
    follower.add(value, analysis);
  }

  void spread(Analysis analysis) {
    queued = false;
    readers.forEach(analysis.agenda::revisit);
    for (Cell follower : followers) {
      follower.add(value, analysis);
    }
  }
}
