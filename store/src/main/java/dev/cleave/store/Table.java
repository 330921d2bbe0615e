package dev.cleave.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.internal.Area;
import dev.cleave.store.internal.Range;
import dev.cleave.store.internal.graph.GraphCodec;
import dev.cleave.store.internal.tree.Item;
import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.NoSuchElementException;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sorted map in a store. It holds copies, and no nulls. Each method that changes it is a
 * transaction, or part of the one in progress. A key has at most 1,000 bytes and a value 16 MiB.
 *
 * <p>An iterator sees changes ahead of it and never fails for them. Its entries cannot be set. A
 * view's bounds may reach beyond those of the map that it comes from, and are then cut to those.
 */
public final class Table<K, V> extends AbstractMap<K, V> implements NavigableMap<K, V> {
  private final Area area;
  private final Codec<K> keys;
  private final Codec<V> values;
  private final Range range;
  private final boolean whole;

  Table(Area area, Codec<K> keys, Codec<V> values) {
    this(area, keys, values, new Range(area.key(new byte[0]), area.end(), false), true);
    if (keys instanceof GraphCodec) {
      throw new IllegalArgumentException(
          "Codec.of(Class) is for values. For keys, give Codec.of a name and two functions.");
    }
  }

  private Table(Area area, Codec<K> keys, Codec<V> values, Range range, boolean whole) {
    this.whole = whole;
    this.area = area;
    this.keys = keys;
    this.values = values;
    this.range = range;
  }

  private Table<K, V> view(Range part) {
    return new Table<>(area, keys, values, part, false);
  }

  @SuppressWarnings(
      "unchecked") // As in any sorted map, another type fails with ClassCastException.
  private byte[] stored(Object key) {
    return area.key(keys.encode((K) requireNonNull(key)));
  }

  private byte @Nullable [] find(byte[] key) {
    return whole || range.contains(key) ? area.engine.get(key) : null;
  }

  private @Nullable V decode(byte @Nullable [] value) {
    return value == null ? null : values.decode(value);
  }

  private <T extends @Nullable Object> T atomically(Store.Work<T, RuntimeException> work) {
    return area.engine.transaction(work);
  }

  /** A codec runs only once the tree has been left, since a commit waits for its readers. */
  private @Nullable Entry<K, V> first(Range part) {
    byte[][] found =
        area.engine.read(
            tree -> {
              Item item = part.first(tree);
              return item == null ? new byte[0][] : new byte[][] {item.key(), item.value()};
            });
    return found.length == 0 ? null : Map.entry(keyOf(found[0]), values.decode(found[1]));
  }

  private @Nullable K firstKey(Range part) {
    Item item = area.engine.<@Nullable Item>read(part::first);
    return item == null ? null : keyOf(item.key());
  }

  private K keyOf(byte[] stored) {
    return keys.decode(Area.ownPart(stored));
  }

  /** Removes a key without decoding its value, which may no longer fit its class. */
  boolean discard(Object key) {
    return atomically(
        () -> {
          boolean present = containsKey(key);
          if (present) {
            area.remove(stored(key));
          }
          return present;
        });
  }

  @Override
  public @Nullable V get(Object key) {
    return decode(find(stored(key)));
  }

  /** The inherited one looks twice, and gives null if a commit comes between. */
  @Override
  public @Nullable V getOrDefault(Object key, @Nullable V absent) {
    V value = get(key);
    return value != null ? value : absent;
  }

  @Override
  public boolean containsKey(Object key) {
    byte[] stored = stored(key);
    return range.contains(stored) && area.engine.read(tree -> tree.get(stored) != null);
  }

  @Override
  public @Nullable V put(K key, V value) {
    byte[] stored = stored(key);
    byte[] encoded = values.encode(requireNonNull(value));
    if (!range.contains(stored)) {
      throw new IllegalArgumentException("The key is outside this view's range.");
    }
    if (stored.length > Area.MOST_STORED_KEY || encoded.length > Area.MOST_VALUE) {
      throw new IllegalArgumentException(
          "A table's key has at most 1,000 bytes, and its value 16 MiB. Hash a longer key, and put"
              + " a larger value in a blob.");
    }
    return this.<@Nullable V>atomically(
        () -> {
          V old = decode(find(stored));
          area.put(stored, encoded, 0, encoded.length);
          return old;
        });
  }

  @Override
  public @Nullable V remove(Object key) {
    byte[] stored = stored(key);
    return this.<@Nullable V>atomically(
        () -> {
          V old = decode(find(stored));
          if (old != null) {
            area.remove(stored);
          }
          return old;
        });
  }

  @Override
  public void clear() {
    atomically(
        () -> {
          area.engine.removeAll(range.low(), range.high());
          return true;
        });
  }

  @Override
  public void putAll(Map<? extends K, ? extends V> others) {
    atomically(
        () -> {
          super.putAll(others);
          return true;
        });
  }

  @Override
  public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) {
    atomically(
        () -> {
          forEach((key, value) -> put(key, function.apply(key, value)));
          return true;
        });
  }

  @Override
  public @Nullable V putIfAbsent(K key, V value) {
    return this.<@Nullable V>atomically(() -> super.putIfAbsent(key, value));
  }

  @Override
  public boolean remove(Object key, Object value) {
    return atomically(
        () -> Objects.deepEquals(get(key), requireNonNull(value)) && remove(key) != null);
  }

  @Override
  public @Nullable V replace(K key, V value) {
    return this.<@Nullable V>atomically(() -> super.replace(key, value));
  }

  @Override
  public boolean replace(K key, V expected, V value) {
    return atomically(
        () -> Objects.deepEquals(get(key), requireNonNull(expected)) && put(key, value) != null);
  }

  @Override
  public @Nullable V compute(
      K key, BiFunction<? super K, ? super @Nullable V, ? extends @Nullable V> function) {
    return this.<@Nullable V>atomically(() -> super.compute(key, function));
  }

  @Override
  public @Nullable V computeIfAbsent(K key, Function<? super K, ? extends @Nullable V> function) {
    return this.<@Nullable V>atomically(() -> super.computeIfAbsent(key, function));
  }

  @Override
  public @Nullable V computeIfPresent(
      K key, BiFunction<? super K, ? super V, ? extends @Nullable V> function) {
    return this.<@Nullable V>atomically(() -> super.computeIfPresent(key, function));
  }

  @Override
  public @Nullable V merge(
      K key, V value, BiFunction<? super V, ? super V, ? extends @Nullable V> function) {
    return this.<@Nullable V>atomically(() -> super.merge(key, value, function));
  }

  @Override
  public int size() {
    return (int) Math.min(area.engine.read(range::size), Integer.MAX_VALUE);
  }

  @Override
  public Comparator<K> comparator() {
    int sign = range.descending() ? -1 : 1;
    return (one, other) -> sign * Arrays.compareUnsigned(keys.encode(one), keys.encode(other));
  }

  @Override
  public @Nullable Entry<K, V> firstEntry() {
    return first(range);
  }

  @Override
  public @Nullable Entry<K, V> lastEntry() {
    return first(range.reversed());
  }

  @Override
  public @Nullable Entry<K, V> ceilingEntry(K key) {
    return first(range.from(stored(key), true));
  }

  @Override
  public @Nullable Entry<K, V> higherEntry(K key) {
    return first(range.from(stored(key), false));
  }

  @Override
  public @Nullable Entry<K, V> floorEntry(K key) {
    return first(range.reversed().from(stored(key), true));
  }

  @Override
  public @Nullable Entry<K, V> lowerEntry(K key) {
    return first(range.reversed().from(stored(key), false));
  }

  @Override
  public @Nullable Entry<K, V> pollFirstEntry() {
    return this.<@Nullable Entry<K, V>>atomically(
        () -> {
          Entry<K, V> first = firstEntry();
          if (first != null) {
            area.remove(stored(first.getKey()));
          }
          return first;
        });
  }

  @Override
  public @Nullable Entry<K, V> pollLastEntry() {
    return descendingMap().pollFirstEntry();
  }

  @Nullable K firstKeyIfAny() {
    return firstKey(range);
  }

  @Override
  public K firstKey() {
    K first = firstKeyIfAny();
    if (first == null) {
      throw new NoSuchElementException();
    }
    return first;
  }

  @Override
  public K lastKey() {
    return descendingMap().firstKey();
  }

  @Override
  public @Nullable K ceilingKey(K key) {
    return firstKey(range.from(stored(key), true));
  }

  @Override
  public @Nullable K higherKey(K key) {
    return firstKey(range.from(stored(key), false));
  }

  @Override
  public @Nullable K floorKey(K key) {
    return descendingMap().ceilingKey(key);
  }

  @Override
  public @Nullable K lowerKey(K key) {
    return descendingMap().higherKey(key);
  }

  @Override
  public Table<K, V> descendingMap() {
    return view(range.reversed());
  }

  @Override
  public Table<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
    if (comparator().compare(from, to) > 0) {
      throw new IllegalArgumentException("The view would start after its end.");
    }
    return tailMap(from, fromInclusive).headMap(to, toInclusive);
  }

  @Override
  public Table<K, V> headMap(K to, boolean inclusive) {
    return view(range.upTo(stored(to), inclusive));
  }

  @Override
  public Table<K, V> tailMap(K from, boolean inclusive) {
    return view(range.from(stored(from), inclusive));
  }

  @Override
  public Table<K, V> subMap(K from, K to) {
    return subMap(from, true, to, false);
  }

  @Override
  public Table<K, V> headMap(K to) {
    return headMap(to, false);
  }

  @Override
  public Table<K, V> tailMap(K from) {
    return tailMap(from, true);
  }

  @Override
  public Set<Entry<K, V>> entrySet() {
    return new AbstractSet<>() {
      @Override
      public Iterator<Entry<K, V>> iterator() {
        return new Cursor<>(
            firstEntry(), entry -> higherEntry(entry.getKey()), entry -> discard(entry.getKey()));
      }

      @Override
      public int size() {
        return Table.this.size();
      }

      @Override
      public void clear() {
        Table.this.clear();
      }
    };
  }

  @Override
  public NavigableSet<K> keySet() {
    return navigableKeySet();
  }

  @Override
  public NavigableSet<K> navigableKeySet() {
    return new TableKeys<>(this);
  }

  @Override
  public NavigableSet<K> descendingKeySet() {
    return descendingMap().navigableKeySet();
  }
}
