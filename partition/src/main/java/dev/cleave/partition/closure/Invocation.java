package dev.cleave.partition.closure;

import dev.cleave.partition.read.JavaMethod;
import java.util.List;

/**
 * A call instruction as a {@link Feature} sees it. It is seen again whenever its operands grow.
 *
 * @param callee the declaration that it links to
 * @param operands with the receiver
 */
public record Invocation(Point at, JavaMethod callee, String descriptor, List<Value> operands) {
  public Value operand(int index) {
    return operands.get(index);
  }

  public JavaMethod caller() {
    return at.method().orElseThrow();
  }

  public boolean isFromInput() {
    return caller().owner().isInput();
  }
}
