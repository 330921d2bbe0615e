package dev.cleave.partition.leak;

import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Works out what must be tracked at run time. */
final class Slicer {
  void noteLink(@Nullable Site site, Thing wrapped) {}

  void noteUnseenCall(JavaMethod method, List<Cell> operands) {}

  void noteAnswer(Cell answer) {}

  void noteRule(Rule rule, Invocation call) {}

  void noteQuoted(Site site, int operand) {}
}
