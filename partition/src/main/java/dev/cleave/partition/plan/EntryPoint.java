package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A member that the host may call.
 *
 * @param holder the trusted class, which may inherit {@code target}
 * @param parameters the declared type of each reference parameter, and empty for a primitive
 * @param declared whether the user declared it, as opposed to the build finding a call
 */
public record EntryPoint(
    JavaClass holder,
    JavaMethod target,
    List<Optional<TypeUse>> parameters,
    Optional<TypeUse> result,
    Reason reason,
    boolean declared) {

  public static final String EQUALS = "equals(Ljava/lang/Object;)Z";

  public String name() {
    return target.nameIn(holder);
  }

  public boolean hasReceiver() {
    return !target.is(ACC_STATIC) && !target.isConstructor();
  }

  /** The declared types that go in. An enum's receiver crosses as a value. */
  public List<TypeUse> inward() {
    Stream<TypeUse> receiver =
        hasReceiver() && holder.isEnum() ? Stream.of(TypeUse.of(holder.name())) : Stream.empty();
    return Stream.concat(receiver, parameters.stream().flatMap(Optional::stream)).toList();
  }
}
