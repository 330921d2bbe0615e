package dev.cleave.partition.reach;

import dev.cleave.partition.read.Program;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The classes that a value can have.
 *
 * @param exact those that an instruction makes and passes here
 * @param open where the trail is lost: any subtype of these
 * @param elements for an array or collection, what it holds, if that is known
 */
public record Flow(Set<String> exact, Set<String> open, Optional<Flow> elements) {
  public static final Flow ANY = new Flow(Set.of(), Set.of(Program.OBJECT));

  public Flow(Set<String> exact, Set<String> open) {
    this(exact, open, Optional.empty());
  }

  public boolean admits(String name, Program program) {
    return exact.contains(name) || open.stream().anyMatch(bound -> program.isSubtype(name, bound));
  }

  /** Whether some class that it admits may be a subtype of {@code type}. */
  public boolean overlaps(String type, Program program) {
    return admits(type, program)
        || Stream.concat(exact.stream(), open.stream())
            .anyMatch(name -> program.isSubtype(name, type));
  }
}
