package dev.cleave.partition.read;

import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.LineNumberNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** An instruction in its method. */
public record Site(JavaMethod method, MethodNode body, AbstractInsnNode instruction) {
  public String place() {
    return method.place(line());
  }

  /** Or 0. */
  public int line() {
    for (AbstractInsnNode at = instruction; at != null; at = at.getPrevious()) {
      if (at instanceof LineNumberNode line) {
        return line.line;
      }
    }
    return 0;
  }

  /** What it calls, or names by a method reference. Field accesses have their own opcodes. */
  public List<Use> uses() {
    return switch (instruction) {
      case MethodInsnNode call ->
          List.of(new Use(call.getOpcode(), call.owner, call.name, call.desc));
      case FieldInsnNode field ->
          List.of(new Use(field.getOpcode(), field.owner, field.name, field.desc));
      case InvokeDynamicInsnNode dynamic ->
          Arrays.stream(dynamic.bsmArgs)
              .filter(Handle.class::isInstance)
              .map(Handle.class::cast)
              .map(Use::of)
              .toList();
      case LdcInsnNode load when load.cst instanceof Handle handle -> List.of(Use.of(handle));
      default -> List.of();
    };
  }
}
