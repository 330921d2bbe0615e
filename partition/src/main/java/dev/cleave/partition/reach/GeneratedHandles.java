package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;

import dev.cleave.boundary.codec.Members;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/** Generated code names the members that it may not access as constants for {@link Members}. */
public final class GeneratedHandles implements Model {
  @Override
  public void onSite(Solver solver, Site site) {
    if (site.instruction() instanceof LdcInsnNode load
        && load.cst instanceof ConstantDynamic constant
        && constant.getBootstrapMethod().getOwner().equals(Type.getInternalName(Members.class))) {
      Reason reason = new Reason.At(site);
      int kind = (Integer) constant.getBootstrapMethodArgument(0);
      String owner = ((String) constant.getBootstrapMethodArgument(1)).replace('.', '/');
      String name = (String) constant.getBootstrapMethodArgument(2);
      String descriptor = (String) constant.getBootstrapMethodArgument(3);
      if (kind == Members.ALLOCATE || kind == H_NEWINVOKESPECIAL) {
        solver.instantiate(owner, reason);
      }
      if (kind == H_GETFIELD || kind == H_PUTFIELD) {
        descriptor = Type.getReturnType(descriptor).getDescriptor();
        // Reflecting one field loads the types of all.
        solver
            .program()
            .get(owner)
            .header()
            .fields
            .forEach(field -> solver.mention(Type.getType(field.desc), reason));
      }
      solver.mention(Type.getObjectType(owner), reason);
      if (kind > Members.ALLOCATE) {
        solver.use(Use.of(new Handle(kind, owner, name, descriptor, false)), reason);
      }
    }
  }
}
