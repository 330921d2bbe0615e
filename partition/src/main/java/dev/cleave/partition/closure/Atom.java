package dev.cleave.partition.closure;

/** One thing that a reference may be. There is one instance of each, so identity is equality. */
public final class Atom {
  /** How much is known. */
  public enum Sort {
    /** An object of exactly the type. */
    EXACT,
    /** An object of any subtype that the program instantiates. */
    CONE,
    /** A string constant. */
    TEXT,
    /** A class literal, by internal name, or a primitive's by keyword. */
    CLASS
  }

  final int id;
  public final Sort sort;
  public final TypeNode type;
  public final String constant;
  final Value alone;

  Atom(int id, Sort sort, TypeNode type, String constant) {
    this.id = id;
    this.sort = sort;
    this.type = type;
    this.constant = constant;
    alone = Value.of(this);
  }

  boolean isConstant() {
    return sort == Sort.TEXT || sort == Sort.CLASS;
  }

  /** Whether a cast leaves it as it is. */
  boolean fits(TypeNode target) {
    return type.isSubtypeOf(target) || (target.isVague() && type.isPool());
  }

  boolean covers(Atom other) {
    return equals(other)
        || (sort == Sort.CONE
            ? other.type.isSubtypeOf(type)
            : sort == Sort.EXACT && other.isConstant() && other.type.equals(type));
  }
}
