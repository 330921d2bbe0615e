package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.WireType;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.PriorityQueue;
import java.util.SortedSet;
import java.util.Stack;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CopyOnWriteArraySet;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The JDK's public lists, sets and queues. Each arrives as the same class. */
@SuppressWarnings("JdkObsolete")
public final class CollectionCodecs {
  private CollectionCodecs() {}

  public static Codec arrayList(WireType type) {
    return new Filled(ArrayList::new);
  }

  public static Codec linkedList(WireType type) {
    return new Filled(size -> new LinkedList<>());
  }

  public static Codec arrayDeque(WireType type) {
    return new Filled(ArrayDeque::new);
  }

  public static Codec vector(WireType type) {
    return new Filled(Vector::new);
  }

  public static Codec stack(WireType type) {
    return new Filled(size -> new Stack<>());
  }

  public static Codec copyOnWriteList(WireType type) {
    return new Filled(size -> new CopyOnWriteArrayList<>());
  }

  public static Codec copyOnWriteSet(WireType type) {
    return new Filled(size -> new CopyOnWriteArraySet<>(), true);
  }

  public static Codec concurrentQueue(WireType type) {
    return new Filled(size -> new ConcurrentLinkedQueue<>());
  }

  public static Codec concurrentDeque(WireType type) {
    return new Filled(size -> new ConcurrentLinkedDeque<>());
  }

  public static Codec linkedHashSet(WireType type) {
    return new Filled(size -> new LinkedHashSet<>(), true);
  }

  public static Codec hashSet(WireType type) {
    return new Filled(HashSet::new, true, 4) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        @Nullable Object[] elements = super.split(value, out);
        out.writeInt(HashOrder.capacity(elements, 1));
        return elements;
      }

      @Override
      public Object allocate(Message in, int parts) {
        return new HashSet<>(HashOrder.readCapacity(in, parts));
      }
    };
  }

  public static Codec treeSet(WireType type) {
    return new Sorted(TreeSet::new);
  }

  public static Codec skipListSet(WireType type) {
    return new Sorted(ConcurrentSkipListSet::new);
  }

  public static Codec priorityQueue(WireType type) {
    return new Sorted(PriorityQueue::new);
  }

  /** The first part is the enum's class, which an empty set needs too. */
  @SuppressWarnings({"unchecked", "rawtypes"})
  public static Codec enumSet(WireType type) {
    return new Composite(0, Composite.ANY) {
      @Override
      public @Nullable Object[] split(Object value, Message out) {
        EnumSet set = (EnumSet) value;
        Enum any = (Enum) (set.isEmpty() ? EnumSet.complementOf(set) : set).iterator().next();
        return prepend(any.getDeclaringClass(), set.toArray());
      }

      @Override
      public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
        return fill(EnumSet.noneOf((Class) requireNonNull(parts[0])), parts, 1);
      }
    };
  }

  static @Nullable Object[] prepend(@Nullable Object first, @Nullable Object[] rest) {
    @Nullable Object[] all = new Object[rest.length + 1];
    all[0] = first;
    System.arraycopy(rest, 0, all, 1, rest.length);
    return all;
  }

  @SuppressWarnings("unchecked")
  static Object fill(@Nullable Object target, @Nullable Object[] parts, int from) {
    Collection<@Nullable Object> collection = (Collection<@Nullable Object>) requireNonNull(target);
    collection.clear();
    collection.addAll(Arrays.asList(parts).subList(from, parts.length));
    return collection;
  }

  /** A collection that exists before its elements do. */
  private static class Filled extends Composite {
    private final IntFunction<Collection<Object>> empty;
    private final boolean keyed;

    Filled(IntFunction<Collection<Object>> empty) {
      this(empty, false);
    }

    Filled(IntFunction<Collection<Object>> empty, boolean keyed) {
      this(empty, keyed, 0);
    }

    Filled(IntFunction<Collection<Object>> empty, boolean keyed, int scalarBytes) {
      super(scalarBytes, ANY);
      this.empty = empty;
      this.keyed = keyed;
    }

    @Override
    public @Nullable Object[] split(Object value, Message out) {
      return ((Collection<?>) value).toArray();
    }

    @Override
    public Object allocate(Message in, int parts) {
      return empty.apply(parts);
    }

    @Override
    public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
      return fill(shell, parts, 0);
    }

    @Override
    public boolean isKeyed() {
      return keyed;
    }
  }

  /** A collection whose first part is its comparator. */
  static class Sorted extends Ordered {
    Sorted(Function<@Nullable Comparator<Object>, Object> empty) {
      super(empty);
    }

    @Override
    @Nullable Comparator<?> comparator(Object value) {
      return value instanceof SortedSet<?> set
          ? set.comparator()
          : ((PriorityQueue<?>) value).comparator();
    }

    @Override
    @Nullable Object[] elements(Object value) {
      return ((Collection<?>) value).toArray();
    }

    @Override
    Object fill(Object target, @Nullable Object[] parts) {
      return CollectionCodecs.fill(target, parts, 1);
    }
  }
}
