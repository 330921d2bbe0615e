package dev.cleave.partition.plan;

import java.util.Collection;
import java.util.Comparator;
import java.util.function.Function;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.Expected;
import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.crossing.Form;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.crossing.Generics;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.reach.Flows;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Reason;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Lists the calls across the wall that the two analyses have found so far. */
final class Entries {
  /**
   * The JDK works with small interfaces, such as iterators and functions, and not with a whole API.
   */
  private static final int MOST_METHODS_THE_JDK_CALLS = 10;

  private static final Reason LOCKED = new Reason.Root("the lock file lists it");

  private final Forms forms;
  private final Program program;
  private final Generics generics;
  private final Overrides overrides;
  private final Map<JavaMethod, Reason> declared;
  private final RemotePlan remote;
  private final Flows hostFlows;

  final List<EntryPoint> found = new ArrayList<>();
  final Map<String, String> withheld = new TreeMap<>();

  Entries(
      Forms forms,
      Overrides overrides,
      Map<JavaMethod, Reason> declared,
      RemotePlan remote,
      Flows hostFlows) {
    this.remote = remote;
    this.forms = forms;
    this.overrides = overrides;
    this.declared = declared;
    this.hostFlows = hostFlows;
    program = forms.program();
    generics = new Generics(program);
  }

  void addClass(ProxyShape proxy, Side owner, Reach caller, Flows enclaveFlows) {
    JavaClass holder = program.get(proxy.original().name());
    for (String signature : inOrder(proxy.targets().keySet(), Function.identity())) {
      JavaMethod stub = requireNonNull(proxy.skeleton().method(signature));
      Reason reason = declared.getOrDefault(stub, caller.methods().get(stub));
      JavaMethod target = program.resolve(holder.name(), signature);
      if (target == null || (stub.isConstructor() && !holder.isConcrete())) {
        continue;
      }
      String name = target.nameIn(holder);
      if (isLocked(owner, name, signature) && !remote.has(target)) {
        reason = reason == null ? LOCKED : reason;
      } else if (reason == null
          || (!declared.containsKey(stub) && isWithheld(name, target, caller.isCalled(stub), owner))) {
        continue;
      }
      List<Optional<TypeUse>> types = typesOf(TypeUse.of(holder.name()), target);
      IntFunction<Flow> passed =
          owner == Side.ENCLAVE
              ? index -> hostFlows.ofParameter(stub, index)
              : whereUntyped(types, index -> enclaveFlows.ofParameter(stub, index));
      Use call =
          new Use(
              target.is(ACC_STATIC) ? INVOKESTATIC : INVOKEVIRTUAL,
              holder.name(),
              target.name(),
              target.descriptor());
      Supplier<Flow> returned = () -> owner == Side.HOST ? hostFlows.ofResult(call) : Flow.ANY;
      found.add(
          new EntryPoint(
              owner,
              name,
              holder.name(),
              signature,
              holder,
              target,
              Optional.empty(),
              parameters(name, holder, target, types, passed),
              result(name, holder, target, types, returned),
              reason,
              declared.containsKey(stub)));
    }
  }

  private boolean isLocked(Side owner, String name, String signature) {
    return forms.lock().under(EntryPoint.heading(owner)).contains(EntryPoint.line(name, signature));
  }

  /** Under a lock, moving a method within its class must not renumber the calls. */
  private <T> List<T> inOrder(Collection<T> members, Function<T, String> signature) {
    return (forms.lock().isOn() ? members.stream().sorted(Comparator.comparing(signature)) : members.stream()).toList();
  }

  void addFacet(Facet facet, Reach caller, Reach owner, Flows enclaveFlows) {
    JavaClass base = program.get(facet.base());
    List<JavaMethod> methods = inOrder(program.overridable(base), JavaMethod::signature);
    boolean small =
        facet.isAdapted()
            || methods.stream().filter(method -> method.is(ACC_ABSTRACT)).count()
                <= MOST_METHODS_THE_JDK_CALLS;
    for (JavaMethod method : methods) {
      Optional<Reason> called = caller.callOn(facet.type().name(), method.signature());
      boolean ofObject = program.get(Program.OBJECT).method(method.signature()) != null;
      boolean overridden =
          owner.instancesOf(facet.type().name()).stream()
              .filter(
                  type ->
                      forms.of(type.name()) instanceof Form.Filled
                          || forms.of(type.name()) instanceof Form.Impossible)
              .map(type -> program.select(type, method.signature()))
              .anyMatch(own -> own != null && own.owner().isInput());
      boolean mustForward = method.is(ACC_ABSTRACT) && !ofObject;
      boolean unseen =
          program.ancestors(base.name()).stream()
              .anyMatch(type -> !type.isInput() && type.method(method.signature()) != null);
      boolean forwards =
          facet.isAdapted()
              ? mustForward
              : mustForward
                  || overridden
                  || (!ofObject && (method.owner().isInput() || method.name().equals("remove")));
      String name = facet.type() + method.toString().substring(method.toString().indexOf('#'));
      if (!isLocked(facet.owner(), name, method.signature()) && (!forwards
          || !(called.isPresent() || (unseen && small && (mustForward || ofObject)))
          || isWithheld(name, method, called.isPresent(), Side.HOST))) {
        continue;
      }
      JavaMethod adapter =
          facet.isAdapted()
              ? base.method(
                  method.name()
                      + "(L"
                      + facet.type().name()
                      + ";"
                      + method.descriptor().substring(1))
              : null;
      JavaClass holder = adapter != null ? base : program.get(facet.type().name());
      JavaMethod target =
          adapter != null
              ? adapter
              : requireNonNull(program.resolve(holder.name(), method.signature()));
      List<Optional<TypeUse>> types = typesOf(facet.type(), method);
      IntFunction<Flow> passed =
          facet.owner() == Side.ENCLAVE
              ? _ -> Flow.ANY
              : whereUntyped(
                  types, index -> enclaveFlows.ofArgument(facet.type().name(), method, index));
      Reason reason =
          called.orElse(new Reason.Assumed(new Reason.Root("a " + facet.type() + " crosses")));
      found.add(
          new EntryPoint(
              facet.owner(),
              name,
              facet.proxyName(),
              method.signature(),
              holder,
              facet.isAdapted() ? target : method,
              Optional.of(facet),
              parameters(name, base, method, types, passed),
              result(name, base, method, types, () -> Flow.ANY),
              reason,
              false));
    }
  }

  /** What leaves is followed only where its type would let every class in the enclave leave. */
  private static IntFunction<Flow> whereUntyped(
      List<Optional<TypeUse>> types, IntFunction<Flow> passed) {
    return index -> types.get(index).orElseThrow().holdsAnything() ? passed.apply(index) : Flow.ANY;
  }

  private List<Optional<TypeUse>> typesOf(TypeUse holder, JavaMethod method) {
    List<Optional<TypeUse>> types = new ArrayList<>(generics.memberTypes(holder, method));
    if (method.signature().equals(EntryPoint.EQUALS)) {
      // Any object may be compared, but that must not bring every class across.
      String top =
          program.lineage(program.get(holder.name())).reversed().stream()
              .filter(type -> !type.isJdk())
              .map(JavaClass::name)
              .findFirst()
              .orElse(holder.name());
      types.set(0, Optional.of(top.equals(holder.name()) ? holder : TypeUse.of(top)));
    }
    return types;
  }

  private List<EntryPoint.Parameter> parameters(String name,
      JavaClass holder,
      JavaMethod method,
      List<Optional<TypeUse>> types,
      IntFunction<Flow> passed) {
    return IntStream.range(0, types.size() - 1)
        .mapToObj(
            i ->
                new EntryPoint.Parameter(
                    types
                        .get(i)
                        .map(
                            type ->
                                expect(
                                    name, holder, method, ":" + (i + 1),
                                    type,
                                    () -> passed.apply(i))),
                    types.get(i).isPresent() && overrides.isInOut(holder, method, i)))
        .toList();
  }

  private Optional<Expected> result(String name,
      JavaClass holder, JavaMethod method, List<Optional<TypeUse>> types, Supplier<Flow> returned) {
    return types.getLast().map(type -> expect(name, holder, method, ":result", type, returned));
  }

  private Expected expect(String name, JavaClass holder, JavaMethod method, String which, TypeUse type, Supplier<Flow> flow) {
    return forms.expect(name + which, type, () -> overrides.profile(holder.name(), method.name() + which).orElseGet(flow));
  }

  private boolean isWithheld(String name, JavaMethod target, boolean called, Side owner) {
    Optional<String> why =
        Stream.concat(
                Arrays.stream(Type.getArgumentTypes(target.descriptor())),
                Stream.of(Type.getReturnType(target.descriptor())))
            .filter(type -> !called && forms.isHopeless(type))
            .findFirst()
            .map(type -> "a " + type.getClassName() + " cannot cross");
    if (owner == Side.ENCLAVE && Planner.isGeneratedToString(target)) {
      why = Optional.of("it would print the record's fields");
    } else if (remote.has(target)) {
      why = Optional.of("it is a remote entry, which only the listed clients can call");
    } else if (target.signature().equals("finalize()V")) {
      why = Optional.of("only the collector of the object's own side may finalize it");
    }
    why.ifPresent(text -> withheld.put(name, text));
    return why.isPresent();
  }
}
