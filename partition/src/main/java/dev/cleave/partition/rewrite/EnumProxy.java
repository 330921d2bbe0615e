package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;

/**
 * The proxy of a trusted enum has the same constants, with nothing in them but name and ordinal.
 */
final class EnumProxy {
  private static final Method CONSTRUCTOR = Method.getMethod("void <init>(String, int)");

  private EnumProxy() {}

  static void complete(ClassNode node) {
    Type self = Type.getObjectType(node.name);
    Type enumType = Type.getType(Enum.class);
    List<String> constants =
        node.fields.stream()
            .filter(field -> (field.access & ACC_ENUM) != 0)
            .map(field -> field.name)
            .toList();

    Code constructor = add(node, ACC_PRIVATE, CONSTRUCTOR);
    constructor.loadThis();
    constructor.loadArgs();
    constructor.invokeConstructor(enumType, CONSTRUCTOR);
    constructor.finish();

    Code initializer = add(node, ACC_STATIC, Method.getMethod("void <clinit>()"));
    Code values =
        add(node, ACC_PUBLIC | ACC_STATIC, new Method("values", "()[" + self.getDescriptor()));
    values.push(constants.size());
    values.newArray(self);
    for (int i = 0; i < constants.size(); i++) {
      initializer.newInstance(self);
      initializer.dup();
      initializer.push(constants.get(i));
      initializer.push(i);
      initializer.invokeConstructor(self, CONSTRUCTOR);
      initializer.putStatic(self, constants.get(i), self);
      values.dup();
      values.push(i);
      values.getStatic(self, constants.get(i), self);
      values.arrayStore(self);
    }
    initializer.finish();
    values.finish();

    Code valueOf =
        add(
            node,
            ACC_PUBLIC | ACC_STATIC,
            new Method("valueOf", self, new Type[] {Type.getType(String.class)}));
    valueOf.push(self);
    valueOf.loadArg(0);
    valueOf.invokeStatic(enumType, Code.methodOf(Enum.class, "valueOf"));
    valueOf.checkCast(self);
    valueOf.finish();
  }

  private static Code add(ClassNode node, int access, Method method) {
    return new Code(
        node.visitMethod(access, method.getName(), method.getDescriptor(), null, null),
        access,
        method);
  }
}
