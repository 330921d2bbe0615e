package dev.cleave.partition.closure;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A class, interface, array type, or the class of a lambda or dynamic proxy, as the analysis knows
 * it.
 */
public final class TypeNode {

  public final String name;

  /** Null for an array or a missing class. For a lambda or proxy, its interface. */
  public final @Nullable JavaClass declaration;

  public final Atom exact;
  public final Atom cone;

  /** With itself. */
  final Set<TypeNode> supertypes = new LinkedHashSet<>();

  /** For an array of references. */
  @Nullable TypeNode component;

  /**
   * For a class that the JDK generates: the code of a method by signature, or null if it is
   * inherited.
   */
  @Nullable Function<String, @Nullable Routine> generated;

  private final boolean vague;
  private final boolean pool;

  Need need = Need.NOTHING;

  /** What first needed it. */
  @Nullable Point neededAt;

  /** What a call of each declaration runs on its objects. */
  final Map<JavaMethod, List<Routine>> selected = new HashMap<>(0);

  final List<TypeNode> instances = new ArrayList<>();
  final Map<String, VirtualCall> calls = new LinkedHashMap<>();
  final List<Point> awaitingInstance = new ArrayList<>();

  /** The {@link Pools} that take all of its instances. */
  final List<TypeNode> followers = new ArrayList<>(0);

  /** For a pool, the ids of its instances. */
  final BitSet members = new BitSet(0);

  /** For a pool, what flows into it. */
  final Set<Atom> sources = new LinkedHashSet<>(0);

  TypeNode(int id, String name, @Nullable JavaClass declaration) {
    this.name = name;
    this.declaration = declaration;
    exact = new Atom(id, Atom.Sort.EXACT, this, "");
    cone = new Atom(id + 1, Atom.Sort.CONE, this, "");
    supertypes.add(this);
    pool = name.equals(Types.POOL);
    vague =
        Set.of(
                Program.OBJECT,
                "java/lang/Comparable",
                "java/lang/Cloneable",
                "java/io/Serializable")
            .contains(name);
  }

  public Need need() {
    return need;
  }

  public boolean has(Need level) {
    return need.compareTo(level) >= 0;
  }

  /** So many classes have such a type that it says no more than {@code Object} does. */
  boolean isVague() {
    return vague;
  }

  boolean isPool() {
    return pool;
  }

  public boolean isGenerated() {
    return generated != null;
  }

  public boolean isArray() {
    return name.charAt(0) == '[';
  }

  public boolean isSubtypeOf(TypeNode other) {
    return equals(other)
        || supertypes.contains(other)
        || (component != null && other.component != null && component.isSubtypeOf(other.component));
  }

  boolean mayShareObjectsWith(TypeNode other) {
    if (component != null && other.component != null) {
      return component.mayShareObjectsWith(other.component);
    }
    return isPool()
        || other.isSubtypeOf(this)
        || isSubtypeOf(other)
        || (isInterface() && other.isOpen())
        || (isOpen() && other.isInterface());
  }

  boolean isInterface() {
    return declaration != null && generated == null && declaration.is(ACC_INTERFACE);
  }

  private boolean isOpen() {
    return declaration != null && !declaration.is(ACC_FINAL);
  }

  @Override
  public String toString() {
    return name.replace('/', '.');
  }
}
