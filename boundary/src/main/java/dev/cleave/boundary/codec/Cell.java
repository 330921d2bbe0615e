package dev.cleave.boundary.codec;

import dev.cleave.boundary.Refusal;
import java.util.Arrays;

/** One type in one {@link Profile}, with the profiles that its parts have there. */
final class Cell {
  final Profile position;
  final WireType type;
  final char tag;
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

  boolean hasSameParts(Cell other) {
    return Arrays.equals(parts, other.parts);
  }
}
