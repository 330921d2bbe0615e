package dev.cleave.partition.leak.rule;

import java.util.List;
import java.util.Set;

/**
 * The libraries that are too large to follow. Each call into one gets a cautious rule.
 *
 * @param classes all of theirs
 * @param connecting those of the libraries that open sockets
 */
public record Unfollowed(List<String> libraries, Set<String> classes, Set<String> connecting) {
  public static final Unfollowed NONE = new Unfollowed(List.of(), Set.of(), Set.of());
}
