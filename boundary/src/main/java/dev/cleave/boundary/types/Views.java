package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.WireType;
import java.util.AbstractMap;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Queue;
import java.util.Set;
import java.util.Spliterator;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * The JDK's unnamed collections: {@code List.of}, {@code Arrays.asList}, the wrappers of {@code
 * Collections}, sublists and key sets. Each arrives as a copy with the same order, which accepts
 * and rejects the same changes.
 */
public final class Views {
  private static final byte MUTABLE = 0;
  private static final byte UNMODIFIABLE = 1;
  private static final byte SYNCHRONIZED = 2;
  private static final byte FIXED_SIZE = 3;

  private static final List<@Nullable Comparator<?>> ORDERS =
      Arrays.<@Nullable Comparator<?>>asList(
          null, Collections.reverseOrder(), String.CASE_INSENSITIVE_ORDER);

  private Views() {}

  /** A wrapper that others can point to while its backing store is still being filled. */
  private record Wrapped(Object visible, Object backing) {}

  public static Codec list(WireType type) {
    return new View(false) {
      @Override
      Wrapped wrap(byte mode, byte order, int parts) {
        List<Object> list =
            mode == FIXED_SIZE ? Arrays.asList(new Object[parts]) : new ArrayList<>(parts);
        if (mode == MUTABLE) {
          list = list.subList(0, 0);
        }
        return choose(
            mode, list, Collections.unmodifiableList(list), Collections.synchronizedList(list));
      }

      @Override
      @SuppressWarnings("unchecked")
      void fill(Object backing, @Nullable Object[] parts) {
        if (mode(backing) != FIXED_SIZE) {
          super.fill(backing, parts);
        } else {
          Collections.copy((List<@Nullable Object>) backing, Arrays.asList(parts));
        }
      }
    };
  }

  public static Codec set(WireType type) {
    return new View(true) {
      @Override
      Wrapped wrap(byte mode, byte order, int parts) {
        Set<Object> set = Collections.newSetFromMap(newMap(order));
        return choose(
            mode, set, Collections.unmodifiableSet(set), Collections.synchronizedSet(set));
      }
    };
  }

  public static Codec collection(WireType type) {
    return new View(false) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        if (value instanceof Queue) {
          throw new Refusal(
              "a "
                  + value.getClass().getName()
                  + " cannot cross: nobody could wait on a copy."
                  + " Keep it in a trusted class, and give that class methods to use it");
        }
        return super.split(value, out);
      }

      @Override
      Wrapped wrap(byte mode, byte order, int parts) {
        Collection<Object> all = new ArrayList<>();
        return choose(
            mode,
            all,
            Collections.unmodifiableCollection(all),
            Collections.synchronizedCollection(all));
      }
    };
  }

  public static Codec map(WireType type) {
    return new View(true) {
      @Override
      @Nullable Object[] elements(Object value) {
        return MapCodecs.flatten(value);
      }

      @Override
      Wrapped wrap(byte mode, byte order, int parts) {
        Map<Object, Object> map = newMap(order);
        return choose(
            mode, map, Collections.unmodifiableMap(map), Collections.synchronizedMap(map));
      }

      @Override
      void fill(Object backing, @Nullable Object[] parts) {
        MapCodecs.fill(backing, parts, 0);
      }
    };
  }

  public static Codec sortedSet(WireType type) {
    return new SortedView(new CollectionCodecs.Sorted(TreeSet::new)) {
      @Override
      Wrapped wrap(byte mode, Object sorted) {
        NavigableSet<?> set = (NavigableSet<?>) sorted;
        return choose(
            mode,
            set,
            Collections.unmodifiableNavigableSet(set),
            Collections.synchronizedNavigableSet(set));
      }
    };
  }

  public static Codec sortedMap(WireType type) {
    return new SortedView(new MapCodecs.Sorted(TreeMap::new)) {
      @Override
      Wrapped wrap(byte mode, Object sorted) {
        NavigableMap<?, ?> map = (NavigableMap<?, ?>) sorted;
        return choose(
            mode,
            map,
            Collections.unmodifiableNavigableMap(map),
            Collections.synchronizedNavigableMap(map));
      }
    };
  }

  public static Codec entry(WireType type) {
    return new Composite(1, 2) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        out.writeByte(
            value.getClass().getName().endsWith("KeyValueHolder") ? FIXED_SIZE : mode(value));
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) value;
        return new @Nullable Object[] {entry.getKey(), entry.getValue()};
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        byte mode = in.readByte();
        if (mode == FIXED_SIZE && parts[0] != null && parts[1] != null) {
          return Map.entry(parts[0], parts[1]);
        }
        return mode != MUTABLE
            ? new AbstractMap.SimpleImmutableEntry<@Nullable Object, @Nullable Object>(
                parts[0], parts[1])
            : new AbstractMap.SimpleEntry<@Nullable Object, @Nullable Object>(parts[0], parts[1]);
      }
    };
  }

  /** No method tells whether a collection can be changed, but the JDK's class names do. */
  private static byte mode(Object value) {
    String name = value.getClass().getName();
    if (name.equals("java.util.Arrays$ArrayList")) {
      return FIXED_SIZE;
    }
    for (String word : List.of("Immutable", "Unmodifiable", "$Empty", "$Singleton", "$Copies")) {
      if (name.contains(word)) {
        return UNMODIFIABLE;
      }
    }
    return name.contains("$Synchronized") ? SYNCHRONIZED : MUTABLE;
  }

  /** A wrapper hides that its map is sorted, but its keys' spliterator tells. 0 is for unsorted. */
  private static byte order(Object value) {
    Object keys = value instanceof Map<?, ?> map ? map.keySet() : value;
    Spliterator<?> spliterator = keys instanceof Set<?> set ? set.spliterator() : null;
    return spliterator == null || !spliterator.hasCharacteristics(Spliterator.SORTED)
        ? 0
        : (byte) (1 + ORDERS.indexOf(spliterator.getComparator()));
  }

  @SuppressWarnings("unchecked")
  private static <V> Map<Object, V> newMap(byte order) {
    return order == 0
        ? new LinkedHashMap<>()
        : new TreeMap<>((Comparator<Object>) ORDERS.get(order - 1));
  }

  private static Wrapped choose(byte mode, Object plain, Object unmodifiable, Object locked) {
    return new Wrapped(
        mode == UNMODIFIABLE ? unmodifiable : mode == SYNCHRONIZED ? locked : plain, plain);
  }

  private abstract static class View extends Composite {
    private final boolean keyed;

    View(boolean keyed) {
      super(2, ANY);
      this.keyed = keyed;
    }

    abstract Wrapped wrap(byte mode, byte order, int parts);

    @Nullable Object[] elements(Object value) {
      return ((Collection<?>) value).toArray();
    }

    void fill(Object backing, @Nullable Object[] parts) {
      CollectionCodecs.fill(backing, parts, 0);
    }

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      out.writeByte(mode(value));
      out.writeByte(order(value));
      return elements(value);
    }

    @Override
    public Object allocate(Message in, int parts) {
      return wrap(in.readByte(), in.readByte(), parts);
    }

    @Override
    public Object expose(Object shell) {
      return ((Wrapped) shell).visible();
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      Wrapped wrapped = (Wrapped) requireNonNull(shell);
      fill(wrapped.backing(), parts);
      return wrapped.visible();
    }

    @Override
    public boolean isKeyed() {
      return keyed;
    }
  }

  private abstract static class SortedView extends Composite {
    private final Ordered plain;

    SortedView(Ordered plain) {
      super(2, ANY);
      this.plain = plain;
    }

    abstract Wrapped wrap(byte mode, Object sorted);

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      out.writeByte(mode(value));
      return plain.split(value, out);
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      return wrap(in.readByte(), plain.join(null, in, parts)).visible();
    }
  }
}
