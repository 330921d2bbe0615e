package dev.cleave.boundary.codec;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the codec of a class or a tag, for one side of one connection. */
public final class TypeTable {
  static final int NULL_TAG = 0;
  static final int REPEAT_TAG = 1;
  private static final int FIRST_TAG = 2;

  /** Tags are 16 bits wide. */
  public static final int MAX_TYPES = Character.MAX_VALUE - FIRST_TAG;

  private final Side side;
  private final ClassLoader loader;
  private final List<WireType> types = new ArrayList<>();
  private final Map<String, WireType> byName = new HashMap<>();
  private final Map<Class<?>, WireType> sendable = new ConcurrentHashMap<>();
  private final Exports exports = new Exports();
  private final Imports imports = new Imports();

  public TypeTable(Side side, Schema schema, ClassLoader loader) {
    this.side = side;
    this.loader = loader;
    for (Schema.TypeLine line : schema.types()) {
      WireType type = new WireType(FIRST_TAG + types.size(), line, this);
      types.add(type);
      byName.put(line.className(), type);
    }
  }

  public Side side() {
    return side;
  }

  public Exports exports() {
    return exports;
  }

  public Imports imports() {
    return imports;
  }

  public List<WireType> types() {
    return Collections.unmodifiableList(types);
  }

  public boolean lists(String className) {
    return byName.containsKey(className);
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
    return owner == null || owner.equals(ClassLoader.getPlatformClassLoader());
  }

  WireType toReceive(int tag) {
    if (tag - FIRST_TAG >= types.size()) {
      throw new Refusal("the message names type " + tag + ", which the build did not list");
    }
    WireType type = types.get(tag - FIRST_TAG);
    if (!type.line.arrivesAt(side)) {
      throw new Refusal(type.name() + " does not cross in this direction");
    }
    return type;
  }

  public boolean canSend(Class<?> type) {
    return sendable.containsKey(type) || match(type) != null;
  }

  WireType toSend(Class<?> type) {
    WireType found = sendable.get(type);
    if (found == null) {
      found = match(type);
      if (found == null) {
        throw new Refusal(
            "an object of "
                + type.getName()
                + " cannot cross. Pass data or a trusted object instead. If it is data that only"
                + " a library or reflection creates, add its class to keep in cleave.toml");
      }
      sendable.put(type, found);
    }
    return found;
  }

  private @Nullable WireType match(Class<?> type) {
    WireType exact = byName.get(type.getName());
    if (exact != null && exact.line.arrivesAt(side.other())) {
      return exact;
    }
    Class<?> parent = type.getSuperclass();
    if (parent == null) {
      return null;
    }
    boolean constantBody = parent.isEnum();
    if (constantBody || Throwable.class.isAssignableFrom(parent)) {
      return match(parent);
    }
    for (WireType candidate : isJdk(type) ? types : List.<WireType>of()) {
      if (candidate.line.family()
          && candidate.line.arrivesAt(side.other())
          && candidate.javaClass().isAssignableFrom(type)) {
        return candidate;
      }
    }
    return null;
  }
}
