package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import java.security.MessageDigest;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Digests all of a value that would cross as a copy. It passes over handles, and makes none. */
public final class Contents {
  private record Item(@Nullable Object value, Profile profile) {}

  private Contents() {}

  public static void digest(@Nullable Object root, Profile profile, MessageDigest digest) {
    Message out = new Message();
    Encoder encoder = new Encoder();
    Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
    Deque<Item> todo = new ArrayDeque<>();
    try {
      for (Item item = new Item(root, profile); item != null; item = todo.poll()) {
        Object value = item.value();
        Cell cell = value == null ? null : item.profile().toSend(value.getClass());
        if (value != null && cell != null && cell.type.codec() instanceof Composite composite) {
          out.writeChar(cell.tag);
          @Nullable Object[] parts =
              seen.add(value) ? composite.writeHead(value, out) : new Object[0];
          for (int i = 0; i < parts.length; i++) {
            todo.add(new Item(parts[i], cell.part(i)));
          }
        } else if (cell == null || !cell.type.isReference()) {
          encoder.write(value, item.profile(), out);
          // Whether two equal parts are one object may depend on a getter, and is no change.
          encoder.reset();
        }
      }
      digest.update(out.array(), 0, out.length());
      for (int i = 0; i < out.attachmentCount(); i++) {
        digest.update(out.attachment(i));
      }
    } finally {
      out.clear();
    }
  }
}
