package dev.cleave.partition.closure;

import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.analysis.Frame;

/**
 * A cause: an instruction at which interpretation can resume, something that the JVM does on behalf
 * of a method, or a root. What it links to are the edges of the call graph.
 */
public final class Point {
  private static final int SCANNED = 16;

  /** Null for a root. */
  final @Nullable Routine routine;

  /** Of the instruction, or -1. */
  final int index;

  /** What happens here, unless it is an instruction. */
  final String note;

  @Nullable Frame<Value> frame;

  /**
   * For a call: what it was last run with, unless something that it read has grown since, and what
   * it gave.
   */
  @Nullable List<Value> operands;

  Value result = Value.NONE;

  Collection<Object> links = List.of();

  Point(@Nullable Routine routine, int index, String note) {
    this.routine = routine;
    this.index = index;
    this.note = note;
  }

  /** Returns whether the link is new. */
  public boolean link(Object target) {
    if (links.contains(target)) {
      return false;
    }
    if (links.isEmpty()) {
      links = new ArrayList<>(4);
    } else if (links.size() == SCANNED) {
      links = new LinkedHashSet<>(links);
    }
    return links.add(target);
  }

  public Optional<Site> site() {
    return routine == null || index < 0 ? Optional.empty() : Optional.of(routine.site(index));
  }

  /** The method that holds it. */
  public Optional<JavaMethod> method() {
    return Optional.ofNullable(routine).map(holder -> holder.method);
  }
}
