package dev.cleave.partition.closure;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/** What a variable may hold: one int, any primitive, or a few {@link Atom}s and perhaps null. */
public final class Value implements org.objectweb.asm.tree.analysis.Value {
  /**
   * Beyond these, a set widens: constants to their class, and classes to the declared type's cone,
   * or to a pool.
   */
  private static final int MOST_CONSTANTS = 24;

  private static final int MOST_TYPES = 12;
  private static final Atom[] NO_ATOMS = {};

  private enum Sort {
    INT,
    WORD,
    WIDE,
    REFERENCE
  }

  /** No value has arrived yet. Code that needs one does not run. */
  public static final Value NONE = new Value(Sort.REFERENCE, 0, false, NO_ATOMS);

  public static final Value NULL = new Value(Sort.REFERENCE, 0, true, NO_ATOMS);

  /** Any int or float. It also stands for a return from a void method. */
  public static final Value WORD = new Value(Sort.WORD, 0, false, NO_ATOMS);

  static final Value WIDE = new Value(Sort.WIDE, 0, false, NO_ATOMS);

  private final Sort sort;
  private final int number;
  private final boolean nullable;

  /** Sorted by id, and none covers another. */
  final Atom[] atoms;

  private Value(Sort sort, int number, boolean nullable, Atom[] atoms) {
    this.sort = sort;
    this.number = number;
    this.nullable = nullable;
    this.atoms = atoms;
  }

  public static Value of(int number) {
    return new Value(Sort.INT, number, false, NO_ATOMS);
  }

  public static Value of(Atom atom) {
    return new Value(Sort.REFERENCE, 0, false, new Atom[] {atom});
  }

  /** A boolean. */
  public static Value either(boolean canBeTrue, boolean canBeFalse) {
    return canBeTrue ? (canBeFalse ? WORD : of(1)) : canBeFalse ? of(0) : NONE;
  }

  @Override
  public int getSize() {
    return sort == Sort.WIDE ? 2 : 1;
  }

  public boolean isNone() {
    return sort == Sort.REFERENCE && !nullable && atoms.length == 0;
  }

  public boolean isNullable() {
    return nullable;
  }

  public OptionalInt number() {
    return sort == Sort.INT ? OptionalInt.of(number) : OptionalInt.empty();
  }

  public List<Atom> atoms() {
    return Arrays.asList(atoms);
  }

  /** Whether every object that it may be is a constant. */
  public boolean isKnown() {
    return Arrays.stream(atoms).allMatch(Atom::isConstant);
  }

  /** The strings or class names among its atoms. */
  public List<String> constants() {
    return Arrays.stream(atoms).filter(Atom::isConstant).map(atom -> atom.constant).toList();
  }

  public Value withNull(boolean allowed) {
    return sort != Sort.REFERENCE || nullable == allowed
        ? this
        : new Value(sort, 0, allowed, atoms);
  }

  /** Either value. It returns this very object if the other adds nothing. */
  public Value join(Value other, TypeNode bound) {
    if (equals(other) || other.isNone()) {
      return this;
    }
    if (isNone()) {
      return other;
    }
    if (sort != Sort.REFERENCE || other.sort != Sort.REFERENCE) {
      return WORD;
    }
    List<Atom> all = null;
    for (Atom added : other.atoms) {
      if (!covers(added)) {
        all = all != null ? all : new ArrayList<>(atoms());
        all.removeIf(added::covers);
        all.add(added);
      }
    }
    return all == null
        ? withNull(nullable || other.nullable)
        : of(widen(all, bound), nullable || other.nullable);
  }

  private boolean covers(Atom atom) {
    for (Atom own : atoms) {
      if (own.covers(atom)) {
        return true;
      }
    }
    return false;
  }

  private static List<Atom> widen(List<Atom> all, TypeNode bound) {
    int constants = 0;
    for (Atom atom : all) {
      constants += atom.isConstant() ? 1 : 0;
    }
    if (all.size() - constants > MOST_TYPES && !bound.isVague()) {
      return List.of(bound.cone);
    }
    return constants > MOST_CONSTANTS
        ? all.stream().map(atom -> atom.isConstant() ? atom.type.exact : atom).distinct().toList()
        : all;
  }

  private static Value of(List<Atom> atoms, boolean nullable) {
    Atom[] sorted = atoms.toArray(NO_ATOMS);
    Arrays.sort(sorted, (first, second) -> first.id - second.id);
    return new Value(Sort.REFERENCE, 0, nullable, sorted);
  }

  boolean isCrowded() {
    return atoms.length > MOST_TYPES
        && atoms().stream().filter(atom -> !atom.isConstant()).count() > MOST_TYPES;
  }

  /** What of it passes a cast. */
  public Value as(TypeNode type) {
    int fitting = 0;
    while (fitting < atoms.length && atoms[fitting].fits(type)) {
      fitting++;
    }
    if (fitting == atoms.length) {
      return this;
    }
    List<Atom> kept = new ArrayList<>();
    for (Atom atom : atoms) {
      if (atom.fits(type)) {
        kept.add(atom);
      } else if (atom.sort == Atom.Sort.CONE && atom.type.mayShareObjectsWith(type)) {
        return of(type.cone).withNull(nullable);
      }
    }
    return of(kept, nullable);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return this == other
        || (other instanceof Value value
            && sort == value.sort
            && number == value.number
            && nullable == value.nullable
            && Arrays.equals(atoms, value.atoms));
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(atoms) + number;
  }
}
