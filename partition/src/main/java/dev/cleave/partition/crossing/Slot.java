package dev.cleave.partition.crossing;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FieldNode;

/** A piece of an object's state: a field, or for a JDK class a getter. */
public record Slot(
    String owner, String name, Type type, @Nullable String signature, boolean isGetter) {
  static Slot of(JavaClass owner, FieldNode field) {
    return new Slot(owner.name(), field.name, Type.getType(field.desc), field.signature, false);
  }

  static Slot of(JavaClass holder, JavaMethod getter) {
    return new Slot(
        holder.name(),
        getter.name(),
        Type.getReturnType(getter.descriptor()),
        getter.header().signature,
        true);
  }

  @Override
  public String toString() {
    return owner.replace('/', '.') + "." + name;
  }
}
