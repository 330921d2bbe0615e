package dev.cleave.boundary.codec;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A line of the schema, whose class and codec are loaded when its first object crosses. */
public final class WireType {
  private final int index;
  final Schema.TypeLine line;
  private final TypeTable table;
  private volatile @Nullable Codec codec;

  WireType(int index, Schema.TypeLine line, TypeTable table) {
    this.index = index;
    this.line = line;
    this.table = table;
  }

  public TypeTable table() {
    return table;
  }

  public String name() {
    return line.className();
  }

  public List<String> arguments() {
    return line.arguments();
  }

  public Class<?> javaClass() {
    return table.load(line.className());
  }

  /** Its number in the schema. */
  public int index() {
    return index;
  }

  public boolean isLive() {
    return line.match() == Schema.Match.LIVE;
  }

  boolean isReference() {
    return line.factoryClass().endsWith(".References");
  }

  /** For a reference: whether the real objects are on this side. */
  public boolean isOwnedHere() {
    return arguments().get(0).equals(table.side().name());
  }

  /** For a family or a live type: whether objects of a class that is not listed can cross as it. */
  boolean covers(Class<?> type) {
    return isLive()
        ? isOwnedHere() && table.load(arguments().get(1)).isAssignableFrom(type)
        : javaClass().isAssignableFrom(type);
  }

  public boolean isEnum() {
    return line.factoryMethod().equals("enumeration");
  }

  public Codec codec() {
    Codec known = codec;
    if (known == null) {
      known = create(line.factoryClass(), line.factoryMethod());
      codec = known;
    }
    return known;
  }

  /** Calls a {@code static Codec method(WireType)}. Codecs hold no state, so a race is harmless. */
  public Codec create(String factoryClass, String factoryMethod) {
    try {
      return (Codec)
          MethodHandles.publicLookup()
              .findStatic(
                  table.load(factoryClass),
                  factoryMethod,
                  MethodType.methodType(Codec.class, WireType.class))
              .invokeExact(this);
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }
}
