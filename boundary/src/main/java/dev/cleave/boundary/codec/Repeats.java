package dev.cleave.boundary.codec;

import dev.cleave.boundary.Refusal;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Checks an object again where a message points to it a second time. Otherwise a list that was
 * admitted as {@code List<Object>} could be passed off, by number, as a {@code List<String>}.
 */
final class Repeats {
  private static final int RETAINED = 64;

  private record Claim(int number, Profile profile) {}

  private final Seen seen;
  private final ArrayDeque<Claim> pending = new ArrayDeque<>();
  private final Set<Claim> admitted = new HashSet<>();

  /** By number, the parts of each composite. */
  private @Nullable Object[] @Nullable [] parts = new Object[16][];

  Repeats(Seen seen) {
    this.seen = seen;
  }

  void remember(int number, @Nullable Object[] held) {
    if (number >= parts.length) {
      parts = Arrays.copyOf(parts, Math.max(2 * number, seen.capacity()));
    }
    parts[number] = held;
  }

  /** Checks the object's class now, and its parts, which may not exist yet, later. */
  void admit(int number, Profile profile) {
    Cell first = seen.cell(number);
    if (!profile.toReceive(first.type.index()).hasSameParts(first)
        && admitted.add(new Claim(number, profile))) {
      pending.add(new Claim(number, profile));
    }
  }

  void checkPending() {
    for (Claim claim; (claim = pending.poll()) != null; ) {
      Cell cell = claim.profile().toReceive(seen.cell(claim.number()).type.index());
      @Nullable Object[] held = claim.number() < parts.length ? parts[claim.number()] : null;
      for (int i = 0; held != null && i < held.length; i++) {
        Object part = held[i];
        int number =
            part == null ? -1 : part instanceof Node node ? node.number : seen.find(part, 0);
        if (number >= 0) {
          admit(number, cell.part(i));
        } else if (part != null && cell.part(i).match(part.getClass()) == null) {
          throw new Refusal(
              "a shared object holds a " + part.getClass().getName() + " where none belongs");
        }
      }
    }
  }

  void clear() {
    Arrays.fill(parts, 0, Math.min(parts.length, seen.size()), null);
    if (parts.length > RETAINED) {
      parts = new Object[16][];
    }
    pending.clear();
    if (!admitted.isEmpty()) {
      admitted.clear();
    }
  }
}
