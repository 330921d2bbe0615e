package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.codec.WireType;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.Hashtable;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK's public maps. The parts are keys and values in turn. */
@SuppressWarnings("JdkObsolete")
public final class MapCodecs {
  private MapCodecs() {}

  public static Codec hashMap(WireType type) {
    return new Filled(HashMap::new, 4) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        @Nullable Object[] parts = flatten(value);
        out.writeInt(HashOrder.capacity(parts, 2));
        return parts;
      }

      @Override
      public Object allocate(Message in, int parts) {
        return new HashMap<>(HashOrder.readCapacity(in, parts / 2));
      }
    };
  }

  public static Codec linkedHashMap(WireType type) {
    return new Filled(LinkedHashMap::new, 1) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        out.writeBoolean(isAccessOrdered((LinkedHashMap<?, ?>) value));
        return flatten(value);
      }

      @Override
      public Object allocate(Message in, int parts) {
        return new LinkedHashMap<>(16, 0.75f, in.readBoolean());
      }
    };
  }

  /** No method tells, but a clone behaves the same. */
  @SuppressWarnings({"unchecked", "NonApiType"})
  private static boolean isAccessOrdered(LinkedHashMap<?, ?> map) {
    Map<Object, Object> probe = (Map<Object, Object>) map.clone();
    probe.clear();
    for (int key : new int[] {0, 1, 0}) {
      probe.put(key, key);
    }
    return probe.keySet().iterator().next().equals(1);
  }

  public static Codec concurrentHashMap(WireType type) {
    return new Filled(ConcurrentHashMap::new, 0);
  }

  public static Codec identityHashMap(WireType type) {
    return new Filled(IdentityHashMap::new, 0);
  }

  /** It iterates each bucket newest first, so it is filled in reverse. */
  public static Codec hashtable(WireType type) {
    return new Filled(Hashtable::new, 0) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        List<Map.Entry<?, ?>> entries = new ArrayList<>(((Map<?, ?>) value).entrySet());
        Collections.reverse(entries);
        return flatten(entries.toArray());
      }
    };
  }

  /** The first part holds the defaults that show through, or is null. */
  public static Codec properties(WireType type) {
    return new Composite(0, Composite.ANY) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        Properties properties = (Properties) value;
        Properties defaults = new Properties();
        for (String name : properties.stringPropertyNames()) {
          if (!properties.containsKey(name)) {
            defaults.setProperty(name, properties.getProperty(name));
          }
        }
        return CollectionCodecs.prepend(defaults.isEmpty() ? null : defaults, flatten(value));
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        return fill(new Properties((Properties) parts[0]), parts, 1);
      }
    };
  }

  public static Codec treeMap(WireType type) {
    return new Sorted(TreeMap::new);
  }

  public static Codec skipListMap(WireType type) {
    return new Sorted(ConcurrentSkipListMap::new);
  }

  /** The first part is the enum's class. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  public static Codec enumMap(WireType type) {
    return new Composite(0, Composite.ANY) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        return CollectionCodecs.prepend(keyType((EnumMap) value, type.table()), flatten(value));
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        return fill(new EnumMap((Class) requireNonNull(parts[0])), parts, 1);
      }
    };
  }

  /** An empty map shows its key type only by which keys it takes. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  private static Class<?> keyType(EnumMap map, TypeTable table) {
    if (!map.isEmpty()) {
      return ((Enum) map.keySet().iterator().next()).getDeclaringClass();
    }
    for (WireType candidate : table.types()) {
      Object[] constants = candidate.isEnum() ? candidate.javaClass().getEnumConstants() : null;
      try {
        if (constants != null && constants.length > 0) {
          map.clone().put((Enum) constants[0], true);
          return candidate.javaClass();
        }
      } catch (ClassCastException otherEnum) {
        // Try the next one.
      }
    }
    throw new Refusal("an EnumMap crosses only if its keys do");
  }

  static @Nullable Object[] flatten(Object map) {
    List<Map.Entry<@Nullable Object, @Nullable Object>> entries = new ArrayList<>();
    // One pass, under a synchronized map's own lock; some maps reuse their entry objects.
    ((Map<?, ?>) map).forEach((k, v) -> entries.add(new AbstractMap.SimpleEntry<>(k, v)));
    return flatten(entries.toArray());
  }

  private static @Nullable Object[] flatten(Object[] entries) {
    @Nullable Object[] parts = new Object[2 * entries.length];
    for (int i = 0; i < entries.length; i++) {
      parts[2 * i] = ((Map.Entry<?, ?>) entries[i]).getKey();
      parts[2 * i + 1] = ((Map.Entry<?, ?>) entries[i]).getValue();
    }
    return parts;
  }

  @SuppressWarnings("unchecked")
  static Object fill(@Nullable Object target, @Nullable Object[] parts, int from) {
    if ((parts.length - from) % 2 != 0) {
      throw new Refusal("a map arrived with a key and no value");
    }
    var map = (Map<@Nullable Object, @Nullable Object>) requireNonNull(target);
    map.clear();
    for (int i = from; i < parts.length; i += 2) {
      map.put(parts[i], parts[i + 1]);
    }
    return map;
  }

  private static class Filled extends Composite {
    private final Supplier<Map<Object, Object>> empty;

    Filled(Supplier<Map<Object, Object>> empty, int scalarBytes) {
      super(scalarBytes, ANY);
      this.empty = empty;
    }

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      return flatten(value);
    }

    @Override
    public Object allocate(Message in, int parts) {
      return empty.get();
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      return fill(shell, parts, 0);
    }

    @Override
    public boolean isKeyed() {
      return true;
    }
  }

  static class Sorted extends Ordered {
    Sorted(Function<@Nullable Comparator<Object>, Object> empty) {
      super(empty);
    }

    @Override
    @Nullable Comparator<?> comparator(Object value) {
      return ((SortedMap<?, ?>) value).comparator();
    }

    @Override
    @Nullable Object[] elements(Object value) {
      return flatten(value);
    }

    @Override
    Object fill(Object target, @Nullable Object[] parts) {
      return MapCodecs.fill(target, parts, 1);
    }
  }
}
