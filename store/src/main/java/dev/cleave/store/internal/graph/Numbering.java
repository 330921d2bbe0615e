package dev.cleave.store.internal.graph;

import java.util.IdentityHashMap;

/**
 * Names the objects and shapes of a stream. One keeps its number from save to save, so that what
 * refers to it does not change when others come and go.
 */
public final class Numbering {
  private IdentityHashMap<Object, Long> earlier = new IdentityHashMap<>();
  private IdentityHashMap<Object, Long> numbers = new IdentityHashMap<>();
  private long last;

  public Numbering successor() {
    Numbering next = new Numbering();
    next.earlier = numbers;
    next.numbers = new IdentityHashMap<>(numbers.size());
    next.last = last;
    return next;
  }

  /** Forgets the objects that only the save before had. */
  public Numbering settled() {
    earlier = new IdentityHashMap<>();
    return this;
  }

  /** Writes an object's number, and returns whether this stream has it for the first time. */
  boolean write(Object object, Output out) {
    Long number = numbers.get(object);
    boolean first = number == null;
    if (number == null) {
      number = earlier.get(object);
      number = number != null ? number : ++last;
      numbers.put(object, number);
    }
    out.count(number);
    return first;
  }

  void restore(Object object, long number) {
    numbers.put(object, number);
    last = Math.max(last, number);
  }
}
