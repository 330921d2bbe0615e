package dev.cleave.partition.crossing;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.cleave.Neutral;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Writes;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Optional;

/**
 * Decides whether a neutral class, where one of its interfaces is declared, is data or a live
 * object.
 */
public final class Liveness {
  private final Forms forms;
  private final Program program;
  private final Reach receiver;
  private final Writes writes;

  public Liveness(Forms forms, Reach sender, Reach receiver, Operands operands) {
    this.forms = forms;
    this.receiver = receiver;
    program = sender.program();
    writes = new Writes(sender, operands, _ -> true);
  }

  boolean isLive(JavaClass type, JavaClass declared) {
    Form form = forms.of(type.name());
    // A stream's own proxy would be handed the caller's buffer as a copy.
    if (form instanceof Form.Impossible || Facet.hasAdapter(declared.name())) {
      return true;
    }
    // A proxy of the interface would fail the receiver's cast.
    if (!(form instanceof Form.Filled)
        || type.hasAnnotation(Neutral.class)
        || receiver.isCastTo(type.name())) {
      return false;
    }
    if (new Injection(program).isBean(type)) {
      return true;
    }
    boolean inner =
        type.header().outerClass != null
            || type.nesting().filter(nesting -> (nesting.access & ACC_STATIC) == 0).isPresent();
    if (inner
        || type.is(ACC_SYNTHETIC)
        || (declared.isJdk() && !declared.name().equals("java/lang/Iterable"))) {
      return true;
    }
    if (writes.assignsLater(type)) {
      return true;
    }
    // Its methods act: they return nothing, or they change it.
    return program.ancestors(declared.name()).stream()
        .filter(ancestor -> !ancestor.name().equals(Program.OBJECT))
        .flatMap(ancestor -> ancestor.methods().stream())
        .filter(JavaMethod::isVirtual)
        .anyMatch(
            method ->
                (method.descriptor().endsWith(")V") && !method.owner().isJdk())
                    || Optional.ofNullable(
                            program.select(program.get(type.name()), method.signature()))
                        .filter(own -> !own.owner().isJdk())
                        .flatMap(own -> writes.by(own, 0))
                        .isPresent());
  }
}
