package dev.cleave.partition.rewrite;

import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.plan.Plan;
import dev.cleave.boundary.Side;
import dev.cleave.host.Singleton;
import dev.cleave.partition.plan.Singletons;
import org.objectweb.asm.Type;

/** Has a host's proxies tell {@link Singleton} of the calls that it must repeat after a restart. */
final class Recipes {
  private Recipes() {}

  /** At the end of a forwarder. Its result stays on the stack. */
  static void note(Code code, Plan plan, EntryPoint entry) {
    JavaMethod target = entry.target();
    if (entry.owner() != Side.ENCLAVE || entry.facet().isPresent() || entry.holder().isEnum()) {
      return;
    }
    boolean singleton = plan.classification().singletons().contains(entry.proxy());
    if (entry.hasReceiver()) {
      if (new Injection(plan.forms().program()).setsUp(entry.holder(), target)) {
        code.loadThis();
        tell(code, entry, "setUp");
      }
    } else if (target.isConstructor()) {
      if (singleton) {
        code.loadThis();
        tell(code, entry, "made");
      }
    } else if (isGetter(plan, target)
        || (singleton && code.getReturnType().getDescriptor().equals("L" + entry.proxy() + ";"))) {
      code.dup();
      tell(code, entry, "made");
    }
  }

  /** That of a static final field. An enum's constant needs no rebuilding. */
  private static boolean isGetter(Plan plan, JavaMethod method) {
    return method.name().startsWith(Singletons.GETTER)
        && !plan.forms().program().get(Type.getReturnType(method.descriptor()).getInternalName()).isEnum();
  }

  private static void tell(Code code, EntryPoint entry, String what) {
    code.push(entry.holder() + " " + entry.target().name() + " " + entry.target().descriptor());
    code.loadArgArray();
    code.invokeStatic(Type.getType(Singleton.class), Code.methodOf(Singleton.class, what));
  }
}
