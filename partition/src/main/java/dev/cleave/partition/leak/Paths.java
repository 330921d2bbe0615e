package dev.cleave.partition.leak;

import dev.cleave.partition.leak.Findings.Step;
import java.util.ArrayDeque;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Reads back how a mark came to a cell. */
final class Paths {
  static final Comparator<Step> ORDER =
      Comparator.comparing(Step::className).thenComparingInt(Step::line).thenComparing(Step::what);

  private Paths() {}

  /** From the source to a last step. */
  static List<Step> to(Cell end, Step last) {
    return to(end, new ArrayDeque<>(List.of(last)));
  }

  static List<Step> to(Cell end) {
    return to(end, new ArrayDeque<>());
  }

  /** Of a line's steps it keeps the last, and those without which the path would make no sense. */
  private static List<Step> to(Cell end, Deque<Step> steps) {
    boolean direct = end.has(Cell.SECRET);
    for (Edge edge = by(end, direct); edge != null; edge = by(edge.from, direct)) {
      direct |= edge.carry == Carry.DECISION && edge.from.has(Cell.SECRET);
      Note note = edge.note;
      Step step = note == null ? null : note.step().orElse(null);
      if (note != null && step != null && !step.equals(steps.peekFirst())) {
        boolean vital =
            note.vital() || edge.carry == Carry.DECISION || by(edge.from, direct) == null;
        if (vital || steps.isEmpty() || !steps.getFirst().place().equals(step.place())) {
          steps.addFirst(step);
        }
      }
    }
    return List.copyOf(steps);
  }

  private static @Nullable Edge by(Cell cell, boolean direct) {
    return direct ? cell.secretBy : cell.branchBy;
  }
}
