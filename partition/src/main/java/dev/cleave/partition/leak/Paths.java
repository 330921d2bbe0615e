package dev.cleave.partition.leak;

import dev.cleave.partition.leak.Findings.Step;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads back how a mark came to a cell. */
final class Paths {
  static final Comparator<Step> ORDER =
      Comparator.comparing(Step::className).thenComparingInt(Step::line).thenComparing(Step::what);

  private Paths() {}

  /** From the source, with one step for each line. */
  static List<Step> to(Cell end, Step last) {
    List<Step> steps = new ArrayList<>(to(end));
    if (steps.size() > 1 && steps.getLast().place().equals(last.place())) {
      steps.removeLast();
    }
    steps.add(last);
    return steps;
  }

  static List<Step> to(Cell end) {
    Deque<Step> steps = new ArrayDeque<>();
    boolean direct = end.has(Cell.SECRET);
    for (Edge edge = by(end, direct); edge != null; edge = by(edge.from, direct)) {
      Optional<Step> step = edge.note == null ? Optional.empty() : edge.note.step();
      direct |= edge.carry == Carry.DECISION && edge.from.has(Cell.SECRET);
      boolean isSource = by(edge.from, direct) == null;
      boolean sameLine =
          !steps.isEmpty() && step.map(Step::place).equals(Optional.of(steps.getFirst().place()));
      if (sameLine && edge.carry == Carry.DECISION) {
        steps.removeFirst();
        sameLine = false;
      }
      if (isSource || !sameLine) {
        step.ifPresent(steps::addFirst);
      }
    }
    return List.copyOf(steps);
  }

  private static @Nullable Edge by(Cell cell, boolean direct) {
    return direct ? cell.secretBy : cell.branchBy;
  }
}
