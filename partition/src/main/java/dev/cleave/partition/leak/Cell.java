package dev.cleave.partition.leak;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** What one variable, field or other place may hold: objects, and marks on the value itself. */
final class Cell {
  /** The value was computed from a secret. On a reference, so is all that is read through it. */
  static final int SECRET = 1;

  /** A branch on a secret had a say in it. */
  static final int BRANCH = 2;

  /** The host may have chosen it. */
  static final int HOST = 4;

  private static final int MOST_SEARCHED = 8;

  final List<Thing> things = new ArrayList<>(0);
  final List<Graph.Reader> readers = new ArrayList<>(0);
  int marks;
  boolean queued;

  /** How each mark first came here. */
  @Nullable Edge secretBy;

  @Nullable Edge branchBy;

  private @Nullable Set<Thing> index;

  /** Returns whether it is new here. */
  boolean add(Thing thing) {
    if (index != null ? !index.add(thing) : things.contains(thing)) {
      return false;
    }
    things.add(thing);
    if (index == null && things.size() > MOST_SEARCHED) {
      index = new HashSet<>(things);
    }
    return true;
  }

  boolean has(int mark) {
    return (marks & mark) != 0;
  }
}
