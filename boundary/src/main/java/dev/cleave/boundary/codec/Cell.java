package dev.cleave.boundary.codec;

import dev.cleave.boundary.Refusal;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One type in one {@link Profile}, with the profiles that its parts have there. */
public final class Cell {
  final Profile position;
  final WireType type;
  final char tag;

  /**
   * The cell of its parts, once one has crossed, if they are all strings. A stale null is harmless.
   */
  private @Nullable Cell text;

  private final int fixed;
  private final Profile[] parts;

  Cell(Profile position, WireType type, int fixed, Profile[] parts) {
    this.position = position;
    this.type = type;
    tag = (char) (TypeTable.FIRST_TAG + type.index());
    this.fixed = fixed;
    this.parts = parts;
  }

  Profile part(int index) {
    if (index < parts.length) {
      return parts[index];
    }
    int repeating = parts.length - fixed;
    if (repeating == 0) {
      throw new Refusal(type.name() + " has too many parts");
    }
    return parts[repeating == 1 ? fixed : fixed + (index - fixed) % repeating];
  }

  Cell text() {
    Cell known = text;
    if (known == null) {
      known = parts[0].toSend(String.class);
      text = known;
    }
    return known;
  }

  boolean hasSameParts(Cell other) {
    return Arrays.equals(parts, other.parts);
  }
}
