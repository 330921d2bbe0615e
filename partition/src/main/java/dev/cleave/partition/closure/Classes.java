package dev.cleave.partition.closure;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Tracks how much of each class is needed, and which classes have objects. */
public final class Classes {
  private final Analysis analysis;

  Classes(Analysis analysis) {
    this.analysis = analysis;
  }

  /** The classes in a type or descriptor must be loadable. */
  public void mention(Type type, Point at) {
    if (type.getSort() == Type.METHOD) {
      mention(type.getReturnType(), at);
      for (Type argument : type.getArgumentTypes()) {
        mention(argument, at);
      }
    } else if (type.getSort() >= Type.ARRAY) {
      need(analysis.types.of(type), Need.NAME, at);
    }
  }

  public void need(TypeNode type, Need level, Point at) {
    if (level.compareTo(Need.INITIALIZED) >= 0) {
      at.link(type);
    }
    while (!type.has(level)) {
      Need next = type.need.next();
      type.need = next;
      type.neededAt = type.neededAt == null || next == Need.MEMBERS ? at : type.neededAt;
      JavaClass declaration = type.generated == null ? type.declaration : null;
      switch (next) {
        case NAME -> load(type, declaration, at);
        case MEMBERS ->
            List.copyOf(type.supertypes).forEach(supertype -> need(supertype, next, at));
        case INITIALIZED -> initialize(type, declaration, at);
        default -> instantiate(type);
      }
      if (declaration != null) {
        analysis.agenda.later(
            () ->
                analysis.features.forEach(feature -> feature.onNeed(type, declaration, next, at)));
      }
    }
  }

  /**
   * Loading a class needs its supertypes; access checks and its simple name need its outer ones.
   */
  private void load(TypeNode type, @Nullable JavaClass declaration, Point at) {
    type.supertypes.forEach(supertype -> need(supertype, Need.NAME, at));
    if (type.component != null) {
      need(type.component, Need.NAME, at);
    }
    if (declaration != null) {
      Stream.concat(
              declaration.outerName().stream(),
              Stream.ofNullable(declaration.header().nestHostClass))
          .forEach(outer -> need(analysis.types.named(outer), Need.NAME, at));
    }
  }

  private void initialize(TypeNode type, @Nullable JavaClass declaration, Point at) {
    JavaMethod initializer = declaration == null ? null : declaration.method("<clinit>()V");
    if (initializer != null) {
      analysis.reach(analysis.routine(initializer), at);
    }
    for (TypeNode supertype : type.isInterface() ? Set.<TypeNode>of() : type.supertypes) {
      JavaClass above = supertype.declaration;
      if (above != null
          && (!supertype.isInterface()
              || above.methods().stream()
                  .anyMatch(method -> !method.is(ACC_ABSTRACT | ACC_STATIC)))) {
        need(supertype, Need.INITIALIZED, at);
      }
    }
  }

  private void instantiate(TypeNode type) {

    // Reflection may hand the program's own objects around.
    if (type.declaration != null && !type.declaration.isJdk()) {
      analysis.pools.escape(Value.of(type.exact));
    }
    for (TypeNode supertype : type.declaration == null ? Set.<TypeNode>of() : type.supertypes) {
      supertype.instances.add(type);
      supertype.awaitingInstance.forEach(analysis.agenda::revisit);
      supertype.awaitingInstance.clear();
      supertype.followers.forEach(pool -> analysis.pools.addMember(pool, type));
      for (VirtualCall call : supertype.calls.values()) {
        analysis.agenda.later(() -> analysis.dispatch.addTarget(call, type));
      }
    }
  }

  /** Whether a value can be an object so far. If it may become one, the point then runs again. */
  public boolean isInhabited(Value value, Point at) {
    for (Atom atom : value.atoms) {
      if (atom.sort != Atom.Sort.CONE || atom.type.isArray() || !atom.type.instances.isEmpty()) {
        return true;
      }
    }
    for (Atom atom : value.atoms) {
      if (at.link(atom)) {
        atom.type.awaitingInstance.add(at);
      }
    }
    return false;
  }

  /** The classes with objects, so far. */
  public List<TypeNode> instancesOf(TypeNode type) {
    return List.copyOf(type.instances);
  }
}
