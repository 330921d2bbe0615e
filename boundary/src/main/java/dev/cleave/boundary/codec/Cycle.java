package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import java.util.ArrayDeque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finishes objects that point at each other, in an order that lets each see the most: plain fields
 * and lists first, then what needs a constructor, and last whatever hashes or compares its parts.
 */
final class Cycle {
  private Cycle() {}

  static void finish(List<Node> members, Message in) {
    fillUnkeyed(members, in);
    construct(members, in);
    fillUnkeyed(members, in);
    for (Node node : members) {
      if (node.shell != null && node.codec.isKeyed()) {
        tryJoin(node, in);
      }
    }
  }

  private static void fillUnkeyed(List<Node> members, Message in) {
    for (Node node : members) {
      if (node.shell != null && !node.joined && !node.codec.isKeyed()) {
        tryJoin(node, in);
      }
    }
  }

  /** Builds each object that has no shell after the others of that kind that it needs. */
  private static void construct(List<Node> members, Message in) {
    ArrayDeque<Node> path = new ArrayDeque<>();
    for (Node start : members) {
      if (start.value == null) {
        start.filled = 0;
        path.push(start);
      }
      for (Node node; (node = path.peek()) != null; ) {
        if (node.filled == node.parts.length) {
          path.pop();
          fillKeyedParts(node, in);
          tryJoin(node, in);
        } else if (node.parts[node.filled++] instanceof Node part && part.value == null) {
          if (path.size() > members.size()) {
            throw new Refusal("a cycle runs only through objects that need their parts first");
          }
          part.filled = 0;
          path.push(part);
        }
      }
    }
  }

  /** A constructor may copy a set or map that it is given, so that must not be empty. */
  private static void fillKeyedParts(Node node, Message in) {
    for (Object part : node.parts) {
      if (part instanceof Node held && held.shell != null && !held.joined) {
        tryJoin(held, in);
      }
    }
  }

  private static void tryJoin(Node node, Message in) {
    @Nullable Object[] parts = node.parts.clone();
    for (int i = 0; i < parts.length; i++) {
      if (parts[i] instanceof Node part) {
        if (part.value == null) {
          return;
        }
        parts[i] = part.value;
      }
    }
    node.join(in, parts);
  }
}
