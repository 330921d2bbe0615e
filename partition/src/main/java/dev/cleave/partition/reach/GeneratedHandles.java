package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;

import dev.cleave.boundary.codec.Members;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.Optional;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.LdcInsnNode;

/** Generated code names the members that it may not access as constants for {@link Members}. */
public final class GeneratedHandles implements Model {
  /**
   * The member that a constant names, if it is one of these. Its tag may be a kind of {@link
   * Members}.
   */
  public static Optional<Handle> of(ConstantDynamic constant) {
    return constant.getBootstrapMethod().getOwner().equals(Type.getInternalName(Members.class))
        ? Optional.of(
            new Handle(
                (Integer) constant.getBootstrapMethodArgument(0),
                ((String) constant.getBootstrapMethodArgument(1)).replace('.', '/'),
                (String) constant.getBootstrapMethodArgument(2),
                (String) constant.getBootstrapMethodArgument(3),
                false))
        : Optional.empty();
  }

  @Override
  public void onSite(Solver solver, Site site) {
    Handle member =
        site.instruction() instanceof LdcInsnNode load
                && load.cst instanceof ConstantDynamic constant
            ? of(constant).orElse(null)
            : null;
    if (member != null) {
      Reason reason = new Reason.At(site);
      int kind = member.getTag();
      String owner = member.getOwner();
      String name = member.getName();
      String descriptor = member.getDesc();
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
