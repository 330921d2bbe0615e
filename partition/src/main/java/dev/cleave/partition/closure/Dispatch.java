package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Connects calls to the methods that they select. */
final class Dispatch {

  private final Analysis analysis;

  Dispatch(Analysis analysis) {
    this.analysis = analysis;
  }

  /** Returns what the call's targets return so far. */
  Value call(Point at, TypeNode owner, JavaMethod declared, boolean virtual, List<Value> operands) {
    analysis.link(declared, at);
    if (declared.is(ACC_STATIC)) {
      analysis.classes.need(analysis.types.named(declared.owner().name()), Need.INITIALIZED, at);
      return enter(at, analysis.routine(declared), operands, 0);
    }
    Value receiver = operands.getFirst().as(owner).withNull(false);
    if (!virtual || !declared.isVirtual()) {
      Routine target = analysis.routine(declared);
      target.parameters[0].add(receiver, analysis);
      // Reflection's call is made once, so it cannot wait for an object.
      return at.index < 0 || analysis.classes.isInhabited(receiver, at)
          ? enter(at, target, operands, 1)
          : Value.NONE;
    }
    Value result = Value.NONE;
    for (Atom atom : receiver.atoms) {
      result =
          analysis.types.join(
              result,
              atom.sort == Atom.Sort.CONE && !atom.type.isArray()
                  ? onAny(at, atom.type, declared, operands)
                  : onOne(at, atom, declared, operands));
    }
    return result;
  }

  private Value enter(Point at, Routine target, List<Value> operands, int from) {
    int shift = target.parameters.length - operands.size();
    for (int i = from; i < operands.size(); i++) {
      target.parameters[i + shift].add(operands.get(i), analysis);
    }
    at.link(target);
    analysis.reach(target, at);
    return target.result.read(at);
  }

  private Value onOne(Point at, Atom receiver, JavaMethod declared, List<Value> operands) {
    Value result = Value.NONE;
    for (Routine target : targets(receiver.type, declared)) {
      if (!target.generated) {
        target.parameters[0].add(receiver.alone, analysis);
      }
      result = analysis.types.join(result, enter(at, target, operands, 1));
    }
    return result;
  }

  private Value onAny(Point at, TypeNode type, JavaMethod declared, List<Value> operands) {
    String signature = declared.signature();
    VirtualCall call = type.calls.get(signature);
    if (call == null) {
      call = new VirtualCall(declared, at, analysis.types);
      type.calls.put(signature, call);
      if (type.isPool()) {
        analysis.pools.need(type);
      }
      for (TypeNode instance : List.copyOf(type.instances)) {
        addTarget(call, instance);
      }
    }
    for (int i = 1; i < operands.size(); i++) {
      call.arguments[i - 1].add(operands.get(i), analysis);
    }
    at.link(call);
    return call.result.read(at);
  }

  void addTarget(VirtualCall call, TypeNode instance) {
    for (Routine target : targets(instance, call.declared)) {
      if (!target.generated) {
        target.parameters[0].add(instance.exact.alone, analysis);
      }
      if (call.targets.putIfAbsent(target, instance) == null) {
        int shift = target.parameters.length - call.arguments.length;
        for (int i = 0; i < call.arguments.length; i++) {
          call.arguments[i].feed(target.parameters[i + shift], analysis);
        }
        target.result.feed(call.result, analysis);
        analysis.reach(target, call.first);
      }
    }
  }

  private List<Routine> targets(TypeNode receiver, JavaMethod declared) {
    List<Routine> known = receiver.selected.get(declared);
    if (known == null) {
      known = findTargets(receiver, declared);
      receiver.selected.put(declared, known);
    }
    return known;
  }

  private List<Routine> findTargets(TypeNode receiver, JavaMethod declared) {
    Routine target = select(receiver, declared.signature()).orElse(null);
    if (target == null) {
      return List.of();
    }
    String home = declared.owner().packageName();
    if (declared.is(ACC_PUBLIC | ACC_PROTECTED)
        || target.generated
        || target.method.owner().packageName().equals(home)) {
      return List.of(target);
    }
    // A method of another package may or may not override a package-private one.
    return Stream.concat(
            Stream.of(target),
            analysis.program.lineage(requireNonNull(receiver.declaration)).stream()
                .filter(type -> type.packageName().equals(home))
                .flatMap(type -> Stream.ofNullable(type.method(declared.signature())))
                .limit(1)
                .map(analysis::routine))
        .toList();
  }

  private Optional<Routine> select(TypeNode receiver, String signature) {
    Routine own = receiver.generated == null ? null : receiver.generated.apply(signature);
    if (own != null) {
      return Optional.of(own);
    }
    // A generated class inherits from Object, and default methods from each of its interfaces.
    Stream<TypeNode> holders =
        receiver.isArray()
            ? Stream.of(analysis.types.object)
            : receiver.generated == null
                ? Stream.of(receiver)
                : Stream.concat(Stream.of(analysis.types.object), receiver.supertypes.stream());
    return holders
        .flatMap(holder -> Stream.ofNullable(holder.declaration))
        .flatMap(holder -> Stream.ofNullable(analysis.program.select(holder, signature)))
        .filter(method -> !method.is(ACC_ABSTRACT))
        .findFirst()
        .map(analysis::routine);
  }
}
