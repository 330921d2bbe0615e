package dev.cleave.partition.closure;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Joins constant strings, so that a name built from constants is still known. */
final class Concatenation {
  private static final int MOST_RESULTS = 8;
  private static final char OPERAND = 1;
  private static final char CONSTANT = 2;

  private Concatenation() {}

  static Value of(InvokeDynamicInsnNode site, List<Value> operands, Types types) {
    Value any = Value.of(types.named("java/lang/String").exact);
    if (site.bsmArgs.length != 1
        || !(site.bsmArgs[0] instanceof String recipe)
        || recipe.indexOf(CONSTANT) >= 0) {
      return any;
    }
    List<String> results = List.of("");
    int next = 0;
    for (String piece : recipe.split(String.valueOf(OPERAND), -1)) {
      List<String> tails = List.of("");
      if (next < operands.size()) {
        Value operand = operands.get(next);
        if (!Type.getArgumentTypes(site.desc)[next++].equals(Type.getType(String.class))
            || !operand.isKnown()
            || operand.isNullable()) {
          return any;
        }
        tails = operand.constants();
      }
      List<String> endings = tails;
      results =
          results.stream()
              .flatMap(head -> endings.stream().map(tail -> head + piece + tail))
              .toList();
      if (results.size() > MOST_RESULTS) {
        return any;
      }
    }
    return results.stream().map(types::text).reduce(Value.NONE, types::join);
  }
}
