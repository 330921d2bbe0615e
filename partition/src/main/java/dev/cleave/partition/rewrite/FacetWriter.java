package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.Optional;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** Generates the proxy of a live object. */
final class FacetWriter {
  private FacetWriter() {}

  static JavaClass write(Plan plan, Facet facet, Wire wire) {
    Program program = plan.forms().program();
    JavaClass base = program.get(facet.base());
    Generated proxy =
        new Generated(Type.getObjectType(facet.proxyName()), base.name(), base.is(ACC_INTERFACE));
    Code.PROXY_FIELDS.forEach((name, type) -> proxy.field(Code.HANDLE_ACCESS, name, type));
    if (facet.isAdapted()) {
      proxy.plainConstructor(Type.getObjectType(base.name()));
    }
    for (JavaMethod method : program.overridable(base)) {
      Optional<EntryPoint> entry = wire.call(facet.proxyName(), method.signature());
      Method declaration = new Method(method.name(), method.descriptor());
      if (entry.isPresent()) {
        Forwarder.write(proxy.method(ACC_PUBLIC, declaration), entry.get(), wire);
      } else if (method.is(ACC_ABSTRACT)
          && program.get(Program.OBJECT).method(method.signature()) == null) {
        Forwarder.refuse(
            proxy.method(ACC_PUBLIC, declaration),
            method.nameIn(base),
            "the build saw no call to it that could cross");
      }
    }
    // The proxy of a type that is not public lies in that type's package, and so in its jar.
    return new JavaClass(
        base.is(ACC_PUBLIC) ? new Origin.Cleave() : base.origin(), proxy.finish().bytes());
  }
}
