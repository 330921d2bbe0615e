package dev.cleave.boundary.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The type of a remote entry's parameter or result. The wire names no class: each end builds the
 * types that it declared, and two shapes agree if they print alike. No shape holds itself, so no
 * value nests deeper than its declaration.
 *
 * <p>A primitive is one number, with a float's or double's bits as a double's. Anything else is a
 * flag, false for null, and then a number, bytes, text, a count and the elements, or the
 * components.
 */
public final class Shape {
  /** Makes and takes apart the records and enums of one end, which it knows by number. */
  public interface Classes {
    /** An enum's only part is its name. */
    Object make(int type, @Nullable Object[] parts) throws Throwable;

    @Nullable Object[] split(int type, Object record) throws Throwable;
  }

  /** The types that {@link #simple} takes, as {@code Class.getTypeName} gives them. */
  public static final List<String> SIMPLE =
      List.of(
          ("void boolean byte char short int long float double byte[] java.lang.String"
                  + " java.lang.Boolean java.lang.Byte java.lang.Character java.lang.Short"
                  + " java.lang.Integer java.lang.Long java.lang.Float java.lang.Double")
              .split(" ", -1));

  private static final String LIST = "List";
  private static final String ENUM = "enum";
  private static final String RECORD = "record";

  private final String kind;
  private final String text;
  private final int type;
  private final Shape[] parts;
  private final boolean nullable;

  private Shape(String kind, String text, int type, Shape... parts) {
    this.kind = kind;
    this.text = text;
    this.type = type;
    this.parts = parts;
    nullable = SIMPLE.indexOf(kind) < 0 || kind.equals("byte[]");
  }

  public static Shape simple(String typeName) {
    String name = typeName.substring(typeName.lastIndexOf('.') + 1);
    return new Shape(name, name, -1);
  }

  public static Shape list(Shape element) {
    return new Shape(LIST, "List<" + element + ">", -1, element);
  }

  public static Shape constant(int type) {
    return new Shape(ENUM, ENUM, type);
  }

  /** {@code names} are the components', joined by commas. */
  public static Shape record(int type, String names, Shape[] components) {
    String[] each = names.split(",", -1);
    for (int i = 0; i < components.length; i++) {
      each[i] = components[i] + " " + each[i];
    }
    return new Shape(RECORD, "{" + String.join(", ", each) + "}", type, components.clone());
  }

  /** How a request names an entry. The last shape is the result's. */
  public static String signature(String name, Shape[] shapes) {
    String[] parameters = new String[shapes.length - 1];
    Arrays.setAll(parameters, i -> shapes[i].text);
    return shapes[parameters.length] + " " + name + "(" + String.join(", ", parameters) + ")";
  }

  public void write(@Nullable Object value, Packet out, Classes classes) throws Throwable {
    if (nullable) {
      out.flag(value != null);
    }
    if (value == null) {
      return;
    }
    switch (kind) {
      case "boolean", "Boolean" -> out.number((Boolean) value ? 1 : 0);
      case "char", "Character" -> out.number((Character) value);
      case "float", "Float", "double", "Double" ->
          out.number(Double.doubleToRawLongBits(((Number) value).doubleValue()));
      case "byte[]" -> out.bytes((byte[]) value);
      case "String" -> out.text(wellFormed((String) value));
      case ENUM -> out.text(((Enum<?>) value).name());
      case LIST -> {
        Object[] elements = ((List<?>) value).toArray();
        out.number(elements.length);
        for (Object element : elements) {
          parts[0].write(element, out, classes);
        }
      }
      case RECORD -> {
        @Nullable Object[] components = classes.split(type, value);
        for (int i = 0; i < parts.length; i++) {
          parts[i].write(components[i], out, classes);
        }
      }
      default -> out.number(((Number) value).longValue());
    }
  }

  /** UTF-8 would silently turn half a surrogate pair into a question mark. */
  private static String wellFormed(String text) {
    if (!new String(text.getBytes(UTF_8), UTF_8).equals(text)) {
      throw new IllegalArgumentException("a string with half a surrogate pair cannot be sent");
    }
    return text;
  }

  /** Throws what a record's constructor throws. */
  public @Nullable Object read(PacketReader in, Classes classes) throws Throwable {
    if (kind.equals("void") || (nullable && !in.flag())) {
      return null;
    }
    return switch (kind) {
      case "boolean", "Boolean" -> Boolean.valueOf(in.number() != 0);
      case "byte", "Byte" -> Byte.valueOf((byte) in.number());
      case "char", "Character" -> Character.valueOf((char) in.number());
      case "short", "Short" -> Short.valueOf((short) in.number());
      case "int", "Integer" -> Integer.valueOf((int) in.number());
      case "long", "Long" -> Long.valueOf(in.number());
      case "float", "Float" -> Float.valueOf((float) Double.longBitsToDouble(in.number()));
      case "double", "Double" -> Double.valueOf(Double.longBitsToDouble(in.number()));
      case "byte[]" -> in.bytes();
      case "String" -> in.text();
      case ENUM -> classes.make(type, new Object[] {in.text()});
      case LIST -> readList(in, classes);
      default -> classes.make(type, readAll(parts, parts.length, in, classes));
    };
  }

  /** Reads one value for each of the first {@code count} shapes. */
  static @Nullable Object[] readAll(Shape[] shapes, int count, PacketReader in, Classes classes)
      throws Throwable {
    @Nullable Object[] values = new Object[count];
    for (int i = 0; i < count; i++) {
      values[i] = shapes[i].read(in, classes);
    }
    return values;
  }

  private List<@Nullable Object> readList(PacketReader in, Classes classes) throws Throwable {
    long count = in.number();
    if (count < 0 || count > in.remaining()) {
      throw new IOException("it is cut short");
    }
    List<@Nullable Object> list = new ArrayList<>();
    while (list.size() < count) {
      list.add(parts[0].read(in, classes));
    }
    return list;
  }

  @Override
  public String toString() {
    return text;
  }
}
