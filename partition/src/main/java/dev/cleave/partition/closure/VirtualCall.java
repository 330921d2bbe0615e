package dev.cleave.partition.closure;

import dev.cleave.partition.read.JavaMethod;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Map;
import org.objectweb.asm.Type;

/** All calls of one signature on unknown objects of one type. It has a target for each instance. */
final class VirtualCall {
  final JavaMethod declared;

  /** The first of the calls. */
  final Point first;

  /** Without the receiver. */
  final Cell[] arguments;

  final Cell result;

  /** Each with the first class that selected it. */
  final Map<Routine, TypeNode> targets = new LinkedHashMap<>();

  VirtualCall(JavaMethod declared, Point first, Types types) {
    this.declared = declared;
    this.first = first;
    String descriptor = declared.descriptor();
    arguments =
        Arrays.stream(Type.getArgumentTypes(descriptor))
            .map(types::of)
            .map(Cell::new)
            .toArray(Cell[]::new);
    result = new Cell(types.of(Type.getReturnType(descriptor)));
  }
}
