package dev.cleave.partition.rewrite;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.host.Singleton;
import dev.cleave.host.Step;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Singletons;
import dev.cleave.partition.read.JavaMethod;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** Has a host's proxies tell {@link Singleton} of the calls that it must repeat after a restart. */
final class Recipes {
  private static final Type SINGLETON = Type.getType(Singleton.class);

  private Recipes() {}

  /**
   * Before a forwarder sends its call. Returns what to write at its end, where the result is on the
   * stack and stays there.
   */
  static Runnable note(Code code, Wire wire, EntryPoint entry, Runnable loadCall) {
    if (!isRepeated(wire.plan, entry)) {
      return () -> {};
    }
    loadCall.run();
    code.push(
        entry.parameters().stream()
            .map(
                parameter ->
                    " "
                        + parameter
                            .expected()
                            .map(place -> wire.profile(Side.ENCLAVE, place))
                            .orElse(-1))
            .collect(
                joining(
                    "",
                    member(
                        entry.holder().toString(),
                        entry.target().name(),
                        entry.target().descriptor()),
                    "")));
    code.loadArgArray();
    code.invokeStatic(Type.getType(Step.class), Code.methodOf(Step.class, "of"));
    int step = code.newLocal(Type.getType(Step.class));
    code.storeLocal(step);
    return () -> {
      if (entry.hasReceiver() || entry.target().isConstructor()) {
        code.loadThis();
      } else {
        code.dup();
      }
      code.loadLocal(step);
      code.invokeStatic(
          SINGLETON, Code.methodOf(Singleton.class, entry.hasReceiver() ? "setUp" : "made"));
    };
  }

  private static boolean isRepeated(Plan plan, EntryPoint entry) {
    JavaMethod target = entry.target();
    if (entry.owner() != Side.ENCLAVE || entry.facet().isPresent() || entry.holder().isEnum()) {
      return false;
    }
    if (entry.hasReceiver()) {
      return new Injection(plan.forms().program()).setsUp(entry.holder(), target);
    }
    return isGetter(plan, target.name(), target.descriptor())
        || (plan.classification().singletons().contains(entry.proxy())
            && (target.isConstructor()
                || target.descriptor().endsWith(")L" + entry.proxy() + ";")));
  }

  /** Has a host's proxy get its static final fields from {@link Singleton#initial}. */
  static void deferGetters(Plan plan, MethodNode initializer) {
    Method initial = Code.methodOf(Singleton.class, "initial");
    for (AbstractInsnNode instruction : initializer.instructions.toArray()) {
      if (instruction instanceof MethodInsnNode call && isGetter(plan, call.name, call.desc)) {
        InsnList deferred = new InsnList();
        deferred.add(new LdcInsnNode(Type.getObjectType(call.owner)));
        deferred.add(new LdcInsnNode(member(call.owner.replace('/', '.'), call.name, call.desc)));
        deferred.add(
            new MethodInsnNode(
                Opcodes.INVOKESTATIC,
                SINGLETON.getInternalName(),
                initial.getName(),
                initial.getDescriptor()));
        deferred.add(
            new TypeInsnNode(Opcodes.CHECKCAST, Type.getReturnType(call.desc).getInternalName()));
        initializer.instructions.insert(call, deferred);
        initializer.instructions.remove(call);
      }
    }
  }

  /** That of a static final field. An enum's constant needs no rebuilding. */
  private static boolean isGetter(Plan plan, String name, String descriptor) {
    return name.startsWith(Singletons.GETTER)
        && !plan.forms().program().get(Type.getReturnType(descriptor).getInternalName()).isEnum();
  }

  private static String member(String holder, String name, String descriptor) {
    return holder + " " + name + " " + descriptor;
  }
}
