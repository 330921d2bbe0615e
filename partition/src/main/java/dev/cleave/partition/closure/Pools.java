package dev.cleave.partition.closure;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Where too many classes flow to a variable of type {@code Object}, they form a pool. Falling back
 * to all classes there would keep the {@code toString} of each, and all that it prints.
 *
 * <p>A pool stands in values as the cone of a type of its own. A cast gives the whole cone of the
 * target, so pools decide only which {@code toString}, {@code equals}, {@code hashCode} and {@code
 * compareTo} can run.
 */
public final class Pools {
  private final Analysis analysis;
  private final Set<TypeNode> needed = new HashSet<>();

  Pools(Analysis analysis) {
    this.analysis = analysis;
  }

  /**
   * The value goes where the analysis cannot follow: into an {@code Object[]}, a handle or {@code
   * Unsafe}.
   */
  public void escape(Value value) {
    add(analysis.types.escaped, value);
  }

  /**
   * The pool of what escaped is too large to copy, so it stays beside other pools and never enters
   * one.
   */
  void add(TypeNode pool, Value value) {
    for (Atom atom : value.atoms) {
      if (!atom.type.equals(pool)
          && !atom.type.equals(analysis.types.escaped)
          && pool.sources.add(atom.isConstant() ? atom.type.exact : atom)
          && isNeeded(pool)) {
        draw(pool, atom);
      }
    }
  }

  private boolean isNeeded(TypeNode pool) {
    return pool.equals(analysis.types.escaped) || needed.contains(pool);
  }

  /** Most pools are never called on, so one gets its members only when it is. */
  void need(TypeNode pool) {
    if (!isNeeded(pool)) {
      needed.add(pool);
      List<Atom> sources = List.copyOf(pool.sources);
      analysis.agenda.later(() -> sources.forEach(atom -> draw(pool, atom)));
    }
  }

  private void draw(TypeNode pool, Atom source) {
    if (source.sort != Atom.Sort.CONE) {
      addMember(pool, source.type);
      return;
    }
    if (source.type.isPool()) {
      need(source.type);
    }
    source.type.followers.add(pool);
    List.copyOf(source.type.instances).forEach(member -> addMember(pool, member));
  }

  /** Once an array is known only as an {@code Object[]}, so are its elements. */
  void noteArrays(Value value) {
    for (Atom atom : value.atoms) {
      TypeNode component = atom.type.component;
      if (component != null
          && !component.isVague()
          && !analysis.types.escaped.sources.contains(component.cone)) {
        escape(Value.of(component.cone));
      }
    }
  }

  void addMember(TypeNode first, TypeNode member) {
    if (member.isArray() || first.members.get(member.exact.id)) {
      return;
    }
    Deque<TypeNode> todo = new ArrayDeque<>(List.of(first));
    for (TypeNode pool; (pool = todo.poll()) != null; ) {
      if (!pool.members.get(member.exact.id)) {
        pool.members.set(member.exact.id);
        pool.instances.add(member);
        for (VirtualCall call : pool.calls.values()) {
          analysis.agenda.later(() -> analysis.dispatch.addTarget(call, member));
        }
        todo.addAll(pool.followers);
      }
    }
  }
}
