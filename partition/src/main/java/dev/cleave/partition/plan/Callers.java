package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.reach.Solver;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.Collection;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/**
 * The programs that use a library are in none of the jars. They may implement its public types, and
 * call those types' methods on any object that it hands them.
 */
final class Callers {
  private Callers() {}

  static void addRoots(
      Solver host, Collection<JavaClass> classes, Classification classification, Forms forms) {
    Reason reason = new Reason.Root("it is public in a library");
    host.assumeUnknownCode();
    for (JavaClass type : classes) {
      if (classification.isApplication(type)
          && classification.isNeutral(type)
          && type.is(ACC_PUBLIC)
          && !type.is(ACC_FINAL)) {
        host.program().ancestors(type.name()).stream()
            .filter(above -> above.origin().equals(type.origin()))
            .flatMap(above -> above.methods().stream())
            .filter(method -> method.is(ACC_PUBLIC | ACC_PROTECTED) && !method.isConstructor())
            .filter(method -> canCross(method, forms))
            .forEach(method -> host.call(method.owner(), method, reason));
      }
    }
  }

  /** A member that cannot is left out, and is an error only if the library itself calls it. */
  private static boolean canCross(JavaMethod method, Forms forms) {
    Type type = Type.getMethodType(method.descriptor());
    return Stream.concat(Stream.of(type.getArgumentTypes()), Stream.of(type.getReturnType()))
        .noneMatch(forms::isHopeless);
  }
}
