package dev.cleave.partition.leak;

import org.jspecify.annotations.Nullable;

/** What is in one cell goes to another. Without a note, it is no step of a path. */
final class Edge extends Graph.Reader {
  final Cell to;
  final Carry carry;
  final @Nullable Note note;

  Edge(Cell from, Cell to, Carry carry, @Nullable Note note) {
    super(from);
    this.to = to;
    this.carry = carry;
    this.note = note;
  }

  @Override
  void catchUp(Graph graph) {
    while (carry.hasThings() && seen < from.things.size()) {
      graph.add(to, from.things.get(seen++));
    }
    int fresh = carry.of(from.marks) & ~to.marks;
    if ((fresh & Cell.SECRET) != 0) {
      to.secretBy = this;
    }
    if ((fresh & Cell.BRANCH) != 0) {
      to.branchBy = this;
    }
    graph.mark(to, fresh);
  }
}
