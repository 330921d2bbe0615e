package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Leaf;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.codec.WireType;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;

/** Objects that exist on both sides already, and cross by name or number. */
public final class Constants {
  private Constants() {}

  public static Codec enumeration(WireType type) {
    Class<?> enumClass = type.javaClass();
    Object[] constants = enumClass.getEnumConstants();
    // The two sides may run different JDKs, whose enums agree on names but not always on order.
    boolean byName = TypeTable.isJdk(enumClass);
    return new Constant() {
      @Override
      @SuppressWarnings("EnumOrdinal")
      public void write(Object value, Message out) {
        if (byName) {
          out.writeString(((Enum<?>) value).name());
        } else {
          out.writeInt(((Enum<?>) value).ordinal());
        }
      }

      @Override
      public Object read(Message in) {
        if (!byName) {
          return pick(constants, in.readInt(), type);
        }
        String name = in.readString();
        int index = 0;
        while (index < constants.length && !((Enum<?>) constants[index]).name().equals(name)) {
          index++;
        }
        return pick(constants, index, type);
      }
    };
  }

  /** The JDK's own comparators. Each class has one instance, which the argument numbers. */
  public static Codec comparator(WireType type) {
    Object[] comparators = {
      Comparator.naturalOrder(), Collections.reverseOrder(), String.CASE_INSENSITIVE_ORDER
    };
    return only(comparators[Integer.parseInt(type.arguments().get(0))]);
  }

  /** A Kotlin {@code object}. */
  public static Codec singleton(WireType type) throws ReflectiveOperationException {
    Class<?> owner = type.javaClass();
    return only(Members.lookupIn(owner).findStaticVarHandle(owner, "INSTANCE", owner).get());
  }

  private static Codec only(Object instance) {
    return new Constant() {
      @Override
      public void write(Object value, Message out) {}

      @Override
      public Object read(Message in) {
        return instance;
      }
    };
  }

  /** The enclave takes only the names of primitives and of classes that cross. */
  public static Codec classLiteral(WireType type) {
    TypeTable table = type.table();
    List<Class<?>> primitives =
        List.of(
            boolean.class,
            byte.class,
            char.class,
            short.class,
            int.class,
            long.class,
            float.class,
            double.class,
            void.class);
    return new Constant() {
      @Override
      public void write(Object value, Message out) {
        out.writeString(((Class<?>) value).getName());
      }

      @Override
      public Object read(Message in) {
        String name = in.readString();
        for (Class<?> primitive : primitives) {
          if (primitive.getName().equals(name)) {
            return primitive;
          }
        }
        if (table.side() == Side.ENCLAVE && table.named(name) == null) {
          throw new Refusal("a Class crosses only if objects of that class do");
        }
        return table.load(name);
      }
    };
  }

  private static Object pick(Object[] constants, int index, WireType type) {
    if (index < 0 || index >= constants.length) {
      throw new Refusal(type.name() + " has no such constant on this side");
    }
    return constants[index];
  }

  private abstract static class Constant extends Leaf {
    Constant() {
      super(false);
    }
  }
}
