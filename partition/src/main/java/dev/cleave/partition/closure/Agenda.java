package dev.cleave.partition.closure;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Consumer;

/** What is left to do. Values spread as far as they can before code is interpreted again. */
public final class Agenda {
  private final Deque<Cell> cells = new ArrayDeque<>();
  private final Deque<Runnable> tasks = new ArrayDeque<>();
  private final Deque<Routine> routines = new ArrayDeque<>();

  void changed(Cell cell) {
    cells.add(cell);
  }

  public void later(Runnable task) {
    tasks.add(task);
  }

  public void revisit(Point point) {
    Routine routine = point.routine;
    if (routine != null && point.index >= 0) {
      point.operands = null;
      routine.pending.set(point.index);
      if (!routine.queued) {
        routine.queued = true;
        routines.add(routine);
      }
    }
  }

  boolean isEmpty() {
    return cells.isEmpty() && tasks.isEmpty() && routines.isEmpty();
  }

  void drain(Analysis analysis, Consumer<Routine> interpreter) {
    while (!isEmpty()) {
      if (!cells.isEmpty()) {
        cells.remove().spread(analysis);
      } else if (!tasks.isEmpty()) {
        tasks.remove().run();
      } else {
        Routine routine = routines.remove();
        interpreter.accept(routine);
        routine.queued = false;
      }
    }
  }
}
