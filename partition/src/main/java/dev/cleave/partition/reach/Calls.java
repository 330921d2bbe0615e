package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;

import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The call graph of a finished analysis, looked up on demand. */
final class Calls {
  private final Reach reach;
  private final Program program;
  private @Nullable Map<String, List<Site>> byName;

  Calls(Reach reach) {
    this.reach = reach;
    program = reach.program();
  }

  /** The reachable instructions that use a member of this name. */
  List<Site> using(String name) {
    if (byName == null) {
      byName = new HashMap<>();
      for (Site site : reach.sites(_ -> true)) {
        for (Use use : site.uses()) {
          byName.computeIfAbsent(use.name(), _ -> new ArrayList<>()).add(site);
        }
      }
    }
    return byName.getOrDefault(name, List.of());
  }

  /** The methods that a call may run, leaving out opaque ones and lambdas. */
  List<JavaMethod> targets(Use call) {
    JavaMethod declared = program.resolve(call.owner(), call.signature());
    Stream<@Nullable JavaMethod> all =
        declared != null && call.isVirtualCall() && declared.isVirtual()
            ? reach.instancesOf(call.owner()).stream()
                .map(type -> program.select(type, call.signature()))
            : Stream.of(declared);
    List<JavaMethod> found = new ArrayList<>();
    all.forEach(
        method -> {
          if (method != null && !reach.isOpaque(method.owner()) && !found.contains(method)) {
            found.add(method);
          }
        });
    return found;
  }

  /** Whether a call may run code that {@link #targets} does not list. */
  boolean mayRunUnseenCode(Use call) {
    JavaMethod declared = program.resolve(call.owner(), call.signature());
    // Any interface may have a lambda, a dynamic proxy or a proxy for the other side's object.
    return declared == null
        || reach.isOpaque(declared.owner())
        || call.opcode() == INVOKEINTERFACE
        || reach.classless.contains(call.owner())
        || (reach.hasUnknownCode() && isOverridable(call, declared));
  }

  private boolean isOverridable(Use call, JavaMethod declared) {
    return call.isVirtualCall()
        && declared.is(ACC_PUBLIC | ACC_PROTECTED)
        && !declared.is(ACC_FINAL)
        && !declared.owner().is(ACC_FINAL);
  }

  /** The local variable in which a method receives an operand, counting the receiver. */
  static int localOf(JavaMethod method, int operand) {
    int local = method.is(ACC_STATIC) ? 0 : 1;
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    for (int i = 0, before = operand - local; i < before; i++) {
      local += parameters[i].getSize();
    }
    return method.is(ACC_STATIC) || operand > 0 ? local : 0;
  }

  static int operandCount(Use call) {
    return Type.getArgumentCount(call.descriptor()) + (call.hasReceiver() ? 1 : 0);
  }
}
