package dev.cleave.boundary.codec;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The schema's types and profiles, and the handles, for one side of one connection. */
public final class TypeTable {
  static final int NULL_TAG = 0;
  static final int REPEAT_TAG = 1;
  static final int FIRST_TAG = 2;

  /** Tags are 16 bits wide. */
  public static final int MAX_TYPES = Character.MAX_VALUE - FIRST_TAG;

  private final Object connection;
  private final Side side;
  private final Limits limits;
  private final ClassLoader loader;
  private final List<WireType> types;
  private final Profile[] profiles;
  private final Map<String, WireType> byName = new HashMap<>();
  private final Exports exports;
  private final Imports imports;

  /** Each proxy remembers {@code connection}, so that it is used with no other. */
  public TypeTable(Side side, Schema schema, ClassLoader loader, Object connection) {
    this.connection = connection;
    this.side = side;
    this.loader = loader;
    limits = schema.limits().at(side);
    exports = new Exports(limits.handles());
    imports = new Imports(limits.handles());
    WireType[] all = new WireType[schema.types().size()];
    for (int i = 0; i < all.length; i++) {
      all[i] = new WireType(i, schema.types().get(i), this);
      byName.put(all[i].name(), all[i]);
    }
    types = List.of(all);
    profiles = new Profile[schema.profiles().size()];
    for (int i = 0; i < profiles.length; i++) {
      profiles[i] = new Profile(this, schema.profiles().get(i));
    }
  }

  public Object connection() {
    return connection;
  }

  public Side side() {
    return side;
  }

  public Limits limits() {
    return limits;
  }

  public Exports exports() {
    return exports;
  }

  public Imports imports() {
    return imports;
  }

  public List<WireType> types() {
    return types;
  }

  public Profile profile(int number) {
    return profiles[number];
  }

  public @Nullable WireType named(String className) {
    return byName.get(className);
  }

  public boolean canSend(Object value, int profile) {
    return profiles[profile].match(value.getClass()) != null;
  }

  /** Loads a class without running any of its code. */
  public Class<?> load(String className) {
    try {
      return Class.forName(className, false, loader);
    } catch (ClassNotFoundException e) {
      throw new Refusal("this side has no class " + className);
    }
  }

  public static boolean isJdk(Class<?> type) {
    ClassLoader owner = type.getClassLoader();
    return (owner == null || owner.equals(ClassLoader.getPlatformClassLoader()))
        && !type.getName().startsWith("dev.cleave.");
  }
}
