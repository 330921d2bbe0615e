package dev.cleave.partition.closure;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;

import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes, for the analysis alone, the code that the JDK generates for a lambda. */
final class Bridges {
  private Bridges() {}

  /** A static method that takes what was captured and then the interface's arguments. */
  static MethodNode lambda(InvokeDynamicInsnNode site, Type erased, Handle body, Site place) {
    Type[] parameters =
        Stream.of(Type.getArgumentTypes(site.desc), erased.getArgumentTypes())
            .flatMap(Arrays::stream)
            .toArray(Type[]::new);
    String descriptor = Type.getMethodDescriptor(erased.getReturnType(), parameters);
    MethodNode node = new MethodNode(ACC_STATIC, site.name, descriptor, null, null);
    GeneratorAdapter code = new GeneratorAdapter(node, ACC_STATIC, site.name, descriptor);
    code.visitLineNumber(place.line(), code.mark());
    Use use = Use.of(body);
    Type owner = Type.getObjectType(use.owner());
    boolean constructs = body.getTag() == H_NEWINVOKESPECIAL;
    List<Type> wanted = new ArrayList<>(List.of(Type.getArgumentTypes(use.descriptor())));
    if (constructs) {
      code.newInstance(owner);
      code.dup();
    } else if (use.hasReceiver()) {
      wanted.addFirst(owner);
    }
    for (int i = 0; i < parameters.length; i++) {
      code.loadArg(i);
      convert(code, parameters[i], wanted.get(i));
    }
    code.visitMethodInsn(
        use.opcode(), use.owner(), use.name(), use.descriptor(), body.isInterface());
    if (erased.getReturnType().getSort() != Type.VOID) {
      convert(
          code, constructs ? owner : Type.getReturnType(use.descriptor()), erased.getReturnType());
    }
    code.returnValue();
    node.maxLocals = Type.getArgumentsAndReturnSizes(descriptor) >> 2;
    node.maxStack = 2 * parameters.length + 4;
    return node;
  }

  private static void convert(GeneratorAdapter code, Type from, Type to) {
    boolean fromReference = from.getSort() >= Type.ARRAY;
    if (to.getSort() >= Type.ARRAY) {
      code.valueOf(from);
    } else if (fromReference) {
      code.unbox(to);
    } else {
      code.cast(from, to);
    }
  }
}
