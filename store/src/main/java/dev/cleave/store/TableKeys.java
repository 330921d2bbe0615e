package dev.cleave.store;

import java.util.AbstractSet;
import java.util.Comparator;
import java.util.Iterator;
import java.util.Map;
import java.util.NavigableSet;
import org.jspecify.annotations.Nullable;

/** A table's keys. Stepping through them decrypts no value that has a block of its own. */
final class TableKeys<K> extends AbstractSet<K> implements NavigableSet<K> {
  private final Table<K, ?> table;

  TableKeys(Table<K, ?> table) {
    this.table = table;
  }

  @Override
  public Iterator<K> iterator() {
    return new Cursor<>(table.firstKeyIfAny(), table::higherKey, table::discard);
  }

  @Override
  public Iterator<K> descendingIterator() {
    return descendingSet().iterator();
  }

  @Override
  public int size() {
    return table.size();
  }

  @Override
  public boolean contains(Object key) {
    return table.containsKey(key);
  }

  @Override
  public boolean remove(Object key) {
    return table.discard(key);
  }

  @Override
  public void clear() {
    table.clear();
  }

  @Override
  public Comparator<K> comparator() {
    return table.comparator();
  }

  @Override
  public K first() {
    return table.firstKey();
  }

  @Override
  public K last() {
    return table.lastKey();
  }

  @Override
  public @Nullable K lower(K key) {
    return table.lowerKey(key);
  }

  @Override
  public @Nullable K floor(K key) {
    return table.floorKey(key);
  }

  @Override
  public @Nullable K ceiling(K key) {
    return table.ceilingKey(key);
  }

  @Override
  public @Nullable K higher(K key) {
    return table.higherKey(key);
  }

  @Override
  public @Nullable K pollFirst() {
    Map.Entry<K, ?> first = table.pollFirstEntry();
    return first == null ? null : first.getKey();
  }

  @Override
  public @Nullable K pollLast() {
    return descendingSet().pollFirst();
  }

  @Override
  public NavigableSet<K> descendingSet() {
    return table.descendingKeySet();
  }

  @Override
  public NavigableSet<K> subSet(K from, boolean fromInclusive, K to, boolean toInclusive) {
    return table.subMap(from, fromInclusive, to, toInclusive).keySet();
  }

  @Override
  public NavigableSet<K> headSet(K to, boolean inclusive) {
    return table.headMap(to, inclusive).keySet();
  }

  @Override
  public NavigableSet<K> tailSet(K from, boolean inclusive) {
    return table.tailMap(from, inclusive).keySet();
  }

  @Override
  public NavigableSet<K> subSet(K from, K to) {
    return subSet(from, true, to, false);
  }

  @Override
  public NavigableSet<K> headSet(K to) {
    return headSet(to, false);
  }

  @Override
  public NavigableSet<K> tailSet(K from) {
    return tailSet(from, true);
  }
}
