package dev.cleave.boundary.codec;

import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.Collections;
import java.util.Date;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/** Gives a mutable JDK object the state of a copy. It touches a collection only if that differs. */
@SuppressWarnings({"unchecked", "JavaUtilDate"})
final class Overwrite {
  private static final List<Class<?>> MUTABLE =
      List.of(
          Collection.class,
          Map.class,
          StringBuilder.class,
          StringBuffer.class,
          ByteBuffer.class,
          BitSet.class,
          Date.class,
          AtomicBoolean.class,
          AtomicInteger.class,
          AtomicLong.class,
          AtomicReference.class);

  private Overwrite() {}

  static boolean applies(Object value) {
    return value.getClass().isArray() || MUTABLE.stream().anyMatch(type -> type.isInstance(value));
  }

  static void copy(Object from, Object to) {
    if (to.getClass().isArray()) {
      System.arraycopy(from, 0, to, 0, Array.getLength(to));
    } else if (to instanceof Collection<?> collection) {
      copyElements((Collection<Object>) from, (Collection<Object>) collection);
    } else if (to instanceof Map<?, ?> map) {
      copyEntries((Map<Object, Object>) from, (Map<Object, Object>) map);
    } else if (to instanceof ByteBuffer buffer) {
      copyBytes((ByteBuffer) from, buffer);
    } else if (to instanceof StringBuilder text) {
      text.replace(0, text.length(), from.toString());
    } else if (to instanceof StringBuffer text) {
      text.replace(0, text.length(), from.toString());
    } else if (to instanceof BitSet bits) {
      bits.clear();
      bits.or((BitSet) from);
    } else if (to instanceof Date date && date.getTime() != ((Date) from).getTime()) {
      date.setTime(((Date) from).getTime());
    } else if (to instanceof AtomicBoolean flag) {
      flag.set(((AtomicBoolean) from).get());
    } else if (to instanceof AtomicInteger number) {
      number.set(((AtomicInteger) from).get());
    } else if (to instanceof AtomicLong number) {
      number.set(((AtomicLong) from).get());
    } else if (to instanceof AtomicReference<?> holder) {
      ((AtomicReference<@Nullable Object>) holder).set(((AtomicReference<?>) from).get());
    }
  }

  private static void copyElements(Collection<Object> from, Collection<Object> to) {
    // A set that cannot find its own element has one whose hash the callee changed.
    if (same(from, to) && !(to instanceof Set && !to.containsAll(from))) {
      return;
    }
    if (to instanceof List<Object> list && list.size() == from.size()) {
      Collections.copy(list, new ArrayList<>(from));
    } else {
      to.clear();
      to.addAll(from);
    }
  }

  private static void copyEntries(Map<Object, Object> from, Map<Object, Object> to) {
    if (!same(from.keySet(), to.keySet())
        || !same(from.values(), to.values())
        || !to.keySet().containsAll(from.keySet())) {
      to.clear();
      to.putAll(from);
    }
  }

  private static void copyBytes(ByteBuffer from, ByteBuffer to) {
    if (!to.isReadOnly()) {
      to.duplicate().clear().put(from.duplicate().clear());
    }
    to.order(from.order()).limit(from.limit()).position(from.position());
  }

  /** Boxes have no identity across the wall, and everything else keeps its own. */
  @SuppressWarnings("ReferenceEquality")
  private static boolean same(Collection<Object> first, Collection<Object> second) {
    Iterator<Object> others = second.iterator();
    for (Object element : first) {
      Object other = others.hasNext() ? others.next() : others;
      boolean box =
          element instanceof Number || element instanceof Character || element instanceof Boolean;
      if (element != other && !(box && element.equals(other))) {
        return false;
      }
    }
    return !others.hasNext();
  }
}
