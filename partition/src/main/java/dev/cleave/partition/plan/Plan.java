package dev.cleave.partition.plan;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.boundary.Side;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Type;

/**
 * The boundary, and what each side reaches given that boundary.
 *
 * @param proxies of trusted and untrusted classes
 * @param calls in both directions; a call's index is its number on the wire
 * @param withheld proxy members that something may call and that are no entries, with why
 * @param copiedBack by the side that they go toward, the places within {@code @InOut} arguments
 */
public record Plan(
    Classification classification,
    Optional<JavaClass> main,
    List<ProxyShape> proxies,
    List<EntryPoint> calls,
    RemotePlan remote,
    Map<String, String> withheld,
    Forms forms,
    Crossing inward,
    Crossing outward,
    Map<Side, Set<Expected>> copiedBack,
    Reach host,
    Reach enclave) {

  /** What crosses toward a side. */
  public Crossing toward(Side side) {
    return side == Side.ENCLAVE ? inward : outward;
  }

  public Reach reach(Side side) {
    return side == Side.ENCLAVE ? enclave : host;
  }

  /** The calls that a side runs for the other. */
  public List<EntryPoint> servedBy(Side side) {
    return calls.stream().filter(call -> call.owner() == side).toList();
  }

  /** The methods of a program that the host's calls run, each with a line that says so. */
  public Map<JavaMethod, String> entryMethods(Program program) {
    Map<JavaMethod, String> methods = new LinkedHashMap<>();
    for (EntryPoint call : servedBy(Side.ENCLAVE)) {
      Optional.ofNullable(program.resolve(call.holder().name(), call.target().signature()))
          .filter(method -> !method.is(ACC_ABSTRACT) && !method.owner().isJdk())
          .ifPresent(method -> methods.putIfAbsent(method, "the host calls " + call.name()));
    }
    for (RemotePlan.Entry entry : remote.entries()) {
      JavaMethod method = entry.method();
      methods.putIfAbsent(
          requireNonNull(program.resolve(method.owner().name(), method.signature())),
          "a remote client calls " + method);
    }
    return methods;
  }

  /** Whether the enclave seals, attests or has secrets, and so needs a root key. */
  public boolean needsPlatform() {
    return remote.isOpen() || reachesInside(Platforms.class);
  }

  public boolean reachesInside(Class<?> type) {
    String name = Type.getInternalName(type);
    return enclave.methods().keySet().stream()
        .anyMatch(method -> method.owner().name().equals(name));
  }

  /** The proxies that a side has. */
  public List<ProxyShape> proxiesOn(Side side) {
    return proxiesOn(side, proxies, classification);
  }

  static List<ProxyShape> proxiesOn(
      Side side, List<ProxyShape> proxies, Classification classification) {
    return proxies.stream()
        .filter(proxy -> classification.isProxyOn(side, proxy.original().name()))
        .toList();
  }

  /**
   * Whether a neutral class is a hidden helper of a trusted one, whose code the host has no use
   * for.
   */
  public boolean isOnlyInside(JavaClass type) {
    return classification.isNeutral(type)
        && classification.isTrusted(type.outerName().orElse(null))
        && !type.is(ACC_PUBLIC | ACC_INTERFACE)
        && host.instancesOf(type.name()).isEmpty()
        && type.methods().stream()
            .map(method -> host.program().resolve(type.name(), method.signature()))
            .noneMatch(method -> method != null && host.methods().containsKey(method))
        && type.header().fields.stream().noneMatch(field -> host.usesField(type, field));
  }

  /** The reachable instructions of the user's real code on a side. */
  public List<Site> sites(Side side) {
    return reach(side)
        .sites(type -> type.isInput() && !classification.isProxyOn(side, type.name()));
  }
}
