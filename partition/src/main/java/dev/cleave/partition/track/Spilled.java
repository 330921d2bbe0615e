package dev.cleave.partition.track;

import java.util.List;
import java.util.stream.IntStream;
import org.objectweb.asm.Type;

/**
 * An instruction's operands, taken off the stack into temporaries so that each can be looked at.
 */
final class Spilled {
  private final Shadows code;
  private final List<Type> types;
  private final int[] locals;
  private final int[] tags;

  /** Where on the stack the first was, and the result will be. */
  final int base;

  /** {@code depth} is the stack's, in words. */
  Spilled(Shadows code, List<Type> types, int depth) {
    this.code = code;
    this.types = types;
    locals = new int[types.size()];
    tags = new int[types.size()];
    int word = depth;
    for (int i = locals.length - 1; i >= 0; i--) {
      word -= types.get(i).getSize();
      tags[i] = code.ofStack(word);
      locals[i] = code.temporary(types.get(i));
      code.store(types.get(i), locals[i]);
    }
    base = word;
  }

  int count() {
    return locals.length;
  }

  Type type(int index) {
    return types.get(index);
  }

  int tag(int index) {
    return tags[index];
  }

  Shadows load(int index) {
    return code.load(types.get(index), locals[index]);
  }

  /** Gives an operand that goes into a container its label. */
  void carry(int index) {
    load(index).load(tag(index)).taint("carry").store(types.get(index), locals[index]);
  }

  void restore() {
    IntStream.range(0, locals.length).forEach(this::load);
  }
}
