package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The JDK's collections that a graph may hold. A map's parts are its keys and values in turn. */
@SuppressWarnings("JdkObsolete") // Which collection to use is the program's choice.
final class Containers {
  /** No class has a name that starts so. */
  private static final String MARK = "#";

  private static final Map<Class<?>, Shape> BY_CLASS = new HashMap<>();
  private static final Map<String, Shape> BY_NAME = new HashMap<>();

  static {
    mutable("ArrayList", ArrayList::new);
    mutable("LinkedList", LinkedList::new);
    mutable("ArrayDeque", ArrayDeque::new);
    mutable("HashSet", HashSet::new);
    mutable("LinkedHashSet", LinkedHashSet::new);
    mutable("TreeSet", TreeSet::new);
    mutable("HashMap", HashMap::new);
    mutable("LinkedHashMap", LinkedHashMap::new);
    mutable("TreeMap", TreeMap::new);
    mutable("ConcurrentHashMap", ConcurrentHashMap::new);
    fixed(
        "List",
        parts -> listOf(parts),
        List.of(),
        List.of(0),
        Collections.emptyList(),
        Collections.singletonList(0));
    fixed("Set", parts -> Set.of(parts), Set.of(), Set.of(0), Collections.emptySet());
    fixed(
        "Map",
        parts -> Map.copyOf(fill(new HashMap<>(), parts)),
        Map.of(),
        Map.of(0, 0),
        Collections.emptyMap());
    fixed("Optional", parts -> Optional.ofNullable(parts[0]), Optional.empty());
  }

  private Containers() {}

  static @Nullable Shape of(Class<?> type) {
    return BY_CLASS.get(type);
  }

  static @Nullable Shape named(String name) {
    return BY_NAME.get(name);
  }

  private static void mutable(String name, Supplier<Object> maker) {
    add(new Container(name, maker, null), maker.get());
  }

  private static void fixed(
      String name, Function<@Nullable Object[], Object> maker, Object... samples) {
    add(new Container(name, null, maker), samples);
  }

  private static void add(Shape shape, Object... samples) {
    BY_NAME.put(shape.name, shape);
    for (Object sample : samples) {
      BY_CLASS.put(sample.getClass(), shape);
    }
  }

  /** Only a stream makes an unmodifiable list of this class that holds a null. */
  private static Object listOf(@Nullable Object[] parts) {
    return Arrays.stream(parts).toList();
  }

  private static Map<@Nullable Object, @Nullable Object> fill(
      Map<@Nullable Object, @Nullable Object> map, @Nullable Object[] parts) {
    for (int i = 0; i < parts.length; i += 2) {
      map.put(parts[i], parts[i + 1]);
    }
    return map;
  }

  private static final class Container extends Shape {
    private final @Nullable Supplier<Object> empty;
    private final @Nullable Function<@Nullable Object[], Object> whole;

    Container(
        String name,
        @Nullable Supplier<Object> empty,
        @Nullable Function<@Nullable Object[], Object> whole) {
      super(MARK + name);
      this.empty = empty;
      this.whole = whole;
    }

    @Override
    @Nullable Object[] parts(Object object) {
      if ((object instanceof TreeMap<?, ?> map && map.comparator() != null)
          || (object instanceof TreeSet<?> set && set.comparator() != null)) {
        throw FieldShape.refusal(object.getClass(), "it has a comparator");
      }
      if (object instanceof Map<?, ?> map) {
        List<@Nullable Object> parts = new ArrayList<>(2 * map.size());
        for (Map.Entry<?, ?> entry : map.entrySet()) {
          parts.add(entry.getKey());
          parts.add(entry.getValue());
        }
        return parts.toArray();
      }
      return object instanceof Optional<?> one
          ? new @Nullable Object[] {one.orElse(null)}
          : ((Collection<?>) object).toArray();
    }

    @Override
    boolean comparesParts() {
      return name.endsWith("Set") || name.endsWith("Map");
    }

    @Override
    boolean holdsAll(Object object, @Nullable Object[] parts) {
      if (!comparesParts()) {
        return true;
      }
      int step = object instanceof Map ? 2 : 1;
      Set<?> keys = object instanceof Map<?, ?> map ? map.keySet() : (Set<?>) object;
      boolean all = keys.size() * step == parts.length;
      for (int i = 0; all && i < parts.length; i += step) {
        all = keys.contains(parts[i]);
      }
      return all;
    }

    @Override
    @Nullable Object allocate(int parts) {
      return empty == null ? null : empty.get();
    }

    @Override
    @SuppressWarnings("unchecked") // It was made empty, for any elements.
    Object finish(@Nullable Object allocated, @Nullable Object[] parts) {
      if (allocated == null) {
        return requireNonNull(whole).apply(parts);
      }
      if (allocated instanceof Map) {
        return fill((Map<@Nullable Object, @Nullable Object>) allocated, parts);
      }
      for (Object part : parts) {
        ((Collection<@Nullable Object>) allocated).add(part);
      }
      return allocated;
    }
  }
}
