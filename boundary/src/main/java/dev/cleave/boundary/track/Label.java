package dev.cleave.boundary.track;

import java.lang.ref.WeakReference;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** What is secret about one object. */
final class Label extends WeakReference<Object> {
  private static final String[] NO_FIELDS = {};

  /**
   * Only the elements in {@link #indexes} are secret. To all but a read of one, that is the whole.
   */
  private static final int SOME = 8;

  final int hash;

  /** The label of an object that shares this one's bytes, which then has the flags for both. */
  private volatile @Nullable Label shared;

  private volatile int flags;

  /** The fields that hold secrets now. */
  private volatile String[] fields = NO_FIELDS;

  private @Nullable BitSet indexes;

  Label(Object labelled, int hash) {
    super(labelled);
    this.hash = hash;
  }

  private Label root() {
    Label at = this;
    for (Label next; (next = at.shared) != null; ) {
      at = next;
    }
    return at;
  }

  boolean has(int flag) {
    return (root().flags & ((flag & Taint.WHOLE) == 0 ? flag : flag | SOME)) != 0;
  }

  boolean hasElement(int index) {
    Label root = root();
    int known = root.flags;
    if ((known & (Taint.WHOLE | SOME)) != SOME) {
      return (known & Taint.WHOLE) != 0;
    }
    synchronized (this) {
      return index < 0 || !root.equals(this) || indexes == null || indexes.get(index);
    }
  }

  void setElement(int index) {
    if ((root().flags & Taint.WHOLE) == 0) {
      synchronized (this) {
        indexes = indexes == null ? new BitSet() : indexes;
        indexes.set(index);
      }
      set(shared == null ? SOME : Taint.WHOLE);
    }
  }

  void set(int flag) {
    if ((root().flags & flag) != flag) {
      synchronized (Label.class) {
        Label root = root();
        root.flags = root.flags | flag;
      }
    }
  }

  void share(Label other) {
    if (root().equals(other.root())) {
      return;
    }
    synchronized (Label.class) {
      Label mine = root();
      Label theirs = other.root();
      if (!mine.equals(theirs)) {
        theirs.flags = theirs.flags | mine.flags | (mine.has(SOME) ? Taint.WHOLE : 0);
        mine.shared = theirs;
      }
    }
  }

  boolean hasAnyField() {
    return fields.length > 0;
  }

  void takeFields(Label original) {
    fields = original.fields;
  }

  boolean hasField(String name) {
    return indexOf(fields, name) >= 0;
  }

  @SuppressWarnings("ReferenceEquality") // The names are interned.
  private static int indexOf(String[] names, String name) {
    for (int i = 0; i < names.length; i++) {
      if (names[i] == name) {
        return i;
      }
    }
    return -1;
  }

  void setField(String name, boolean secret) {
    if (hasField(name) != secret) {
      changeField(name, secret);
    }
  }

  private synchronized void changeField(String name, boolean secret) {
    String[] before = fields;
    int at = indexOf(before, name);
    if (secret && at < 0) {
      String[] more = Arrays.copyOf(before, before.length + 1);
      more[before.length] = name;
      fields = more;
    } else if (!secret && at >= 0) {
      String[] fewer = Arrays.copyOf(before, before.length - 1);
      if (at < fewer.length) {
        fewer[at] = before[fewer.length];
      }
      fields = fewer;
    }
  }
}
