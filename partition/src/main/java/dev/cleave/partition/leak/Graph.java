package dev.cleave.partition.leak;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The cells and what joins them. Nothing runs until {@link #solve}, so nothing recurses. */
final class Graph {
  /** It follows one cell. */
  abstract static class Reader {
    final Cell from;
    int seen;

    Reader(Cell from) {
      this.from = from;
    }

    abstract void catchUp(Graph graph);
  }

  /** It stays empty. */
  final Cell none = new Cell();

  /** Every path starts here. */
  final Cell secret = new Cell();

  private final boolean followsBranches;
  private final Deque<Runnable> agenda = new ArrayDeque<>();
  private long work;

  Graph(boolean followsBranches) {
    this.followsBranches = followsBranches;
    secret.marks = Cell.SECRET;
  }

  /** Returns false if it has stopped at {@code mostWork}, with more to do. */
  boolean solve(long mostWork) {
    for (Runnable next; work < mostWork && (next = agenda.poll()) != null; ) {
      work++;
      next.run();
    }
    return agenda.isEmpty();
  }

  /** A measure of the time so far, which is the same in every run. */
  long work() {
    return work;
  }

  void later(Runnable task) {
    agenda.add(task);
  }

  void add(Cell cell, Thing thing) {
    work++;
    if (!cell.equals(none) && cell.add(thing)) {
      changed(cell);
    }
  }

  void mark(Cell cell, int marks) {
    if (!cell.equals(none) && (marks & ~cell.marks) != 0) {
      cell.marks |= marks;
      changed(cell);
    }
  }

  private void changed(Cell cell) {
    if (!cell.queued && !cell.readers.isEmpty()) {
      cell.queued = true;
      agenda.add(
          () -> {
            cell.queued = false;
            work += cell.readers.size();
            for (int i = 0; i < cell.readers.size(); i++) {
              cell.readers.get(i).catchUp(this);
            }
          });
    }
  }

  private void attach(Reader reader) {
    Cell cell = reader.from;
    if (!cell.equals(none)) {
      cell.readers.add(reader);
      if (!cell.queued && (cell.marks != 0 || !cell.things.isEmpty())) {
        agenda.add(() -> reader.catchUp(this));
      }
    }
  }

  void flow(Cell from, Cell to, Carry carry, @Nullable Note note) {
    if (!to.equals(none) && !from.equals(to) && (followsBranches || carry != Carry.DECISION)) {
      attach(new Edge(from, to, carry, note));
    }
  }

  void flow(Cell from, Cell to, Carry carry) {
    flow(from, to, carry, null);
  }

  /** A new cell with part of another. */
  Cell part(Cell from, Carry carry) {
    if (from.equals(none)) {
      return none;
    }
    Cell part = new Cell();
    flow(from, part, carry);
    return part;
  }

  /** A new cell with all of another, to which more can be added. */
  Cell copy(Cell from) {
    Cell copy = new Cell();
    flow(from, copy, Carry.ALL);
    return copy;
  }

  Cell holding(Thing thing) {
    Cell cell = new Cell();
    add(cell, thing);
    return cell;
  }

  /** Runs once for each object that the cell has or gets. */
  void forEach(Cell cell, Consumer<Thing> action) {
    attach(
        new Reader(cell) {
          @Override
          void catchUp(Graph graph) {
            while (seen < from.things.size()) {
              work++;
              action.accept(from.things.get(seen++));
            }
          }
        });
  }

  /** Runs once if the cell has or gets a mark. */
  void when(Cell cell, int mark, Runnable action) {
    attach(
        new Reader(cell) {
          @Override
          void catchUp(Graph graph) {
            if (seen == 0 && from.has(mark)) {
              seen = 1;
              action.run();
            }
          }
        });
  }
}
