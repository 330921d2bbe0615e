package dev.cleave.partition.plan;

import org.objectweb.asm.Type;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A member that one side may call on the other: an entry, or a call out of the enclave.
 *
 * @param owner the side that runs it
 * @param proxy the caller's class that has the forwarding method
 * @param signature of that method
 * @param holder the class on which {@code target} is called, which may inherit it
 * @param facet the live object that receives the call, if it is one
 * @param declared whether the user declared it, as opposed to the build finding a call
 */
public record EntryPoint(
    Side owner,
    String name,
    String proxy,
    String signature,
    JavaClass holder,
    JavaMethod target,
    Optional<Facet> facet,
    List<Parameter> parameters,
    Optional<Expected> result,
    Reason reason,
    boolean declared) {

  public static final String EQUALS = "equals(Ljava/lang/Object;)Z";

  /** A primitive expects nothing. */
  public record Parameter(Optional<Expected> expected, boolean inOut) {}

  public boolean hasReceiver() {
    return facet.isPresent() || (!target.is(ACC_STATIC) && !target.isConstructor());
  }

  /** An enum's constant crosses as a value. Any other receiver crosses as a handle. */
  public Optional<Expected> receiverValue() {
    return hasReceiver() && holder.isEnum()
        ? Optional.of(Expected.of(TypeUse.of(holder.name())))
        : Optional.empty();
  }

  /** The places whose values go toward a side. */
  public List<Expected> toward(Side side) {
    return side == owner
        ? Stream.concat(
                receiverValue().stream(),
                parameters.stream().flatMap(parameter -> parameter.expected().stream()))
            .toList()
        : result.stream().toList();
  }

  public List<Expected> inOut() {
    return parameters.stream()
        .filter(Parameter::inOut)
        .flatMap(parameter -> parameter.expected().stream())
        .toList();
  }

  /** Its heading in a lock. */
  static String heading(Side owner) {
    return owner == Side.ENCLAVE ? "entries" : "calls out";
  }

  /** Its line there. A bridge method differs from its target only in the result. */
  static String line(String name, String signature) {
    return name + " -> " + Type.getReturnType(signature.substring(signature.indexOf('('))).getClassName();
  }

  /** The call that runs it. */
  public Use call() {
    int opcode =
        target.is(ACC_STATIC)
            ? INVOKESTATIC
            : !target.isVirtual()
                ? INVOKESPECIAL
                : holder.is(ACC_INTERFACE) ? INVOKEINTERFACE : INVOKEVIRTUAL;
    return new Use(opcode, holder.name(), target.name(), target.descriptor());
  }

  /** Where to point a user: at the member, or at its use if the member is the JDK's. */
  public String place() {
    return target.owner().isInput()
        ? target.place()
        : reason.instruction().map(Site::place).orElse(name);
  }
}
