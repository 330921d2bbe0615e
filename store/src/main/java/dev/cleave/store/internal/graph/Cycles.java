package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.IdentityHashMap;
import java.util.List;

/**
 * Finishes the objects that lie on or lead to a cycle. Sets and maps come last, so that their keys
 * have every field that does not itself hold one of those.
 */
final class Cycles {
  /** Each after its parts, as far as a cycle allows. */
  private final List<Draft> drafts = new ArrayList<>();

  void add(Draft draft) {
    draft.next = 0;
    drafts.add(draft);
  }

  List<Draft> finishAll() {
    markComparing();
    for (Draft draft : drafts) {
      for (int i = 0; i < draft.parts.length && draft.shape.takesSingleParts(); i++) {
        Object part = draft.parts[i];
        if (part instanceof Draft other) {
          if (!other.compares && !other.shape.takesSingleParts()) {
            finish(other);
          }
          part = other.object;
          if (part == null) {
            continue;
          }
        }
        draft.shape.set(requireNonNull(draft.object), i, part);
      }
    }
    for (Draft draft : drafts) {
      finish(draft);
    }
    for (Draft draft : drafts) {
      if (!draft.shape.holdsAll(requireNonNull(draft.object), draft.parts)) {
        throw Shape.unfit(
            "a set or a map whose keys are compared by another on the same cycle. Compare those by"
                + " an id");
      }
    }
    return drafts;
  }

  /** From each set and map up through all that holds it, as far as a plain object. */
  private void markComparing() {
    IdentityHashMap<Draft, List<Draft>> holders = new IdentityHashMap<>();
    Deque<Draft> marked = new ArrayDeque<>();
    for (Draft draft : drafts) {
      holders.put(draft, new ArrayList<>(0));
      if (draft.shape.comparesParts()) {
        draft.compares = true;
        marked.push(draft);
      }
    }
    for (Draft draft : drafts) {
      for (Object part : draft.parts) {
        if (part instanceof Draft other && !draft.shape.takesSingleParts()) {
          requireNonNull(holders.get(other)).add(draft);
        }
      }
    }
    while (!marked.isEmpty()) {
      for (Draft holder : requireNonNull(holders.get(marked.pop()))) {
        if (!holder.compares) {
          holder.compares = true;
          marked.push(holder);
        }
      }
    }
  }

  /**
   * A plain object among the parts has its own turn. A record may be on the stack twice, since its
   * cycle then passes through something that exists.
   */
  private static void finish(Draft first) {
    Deque<Draft> stack = new ArrayDeque<>();
    stack.push(first);
    for (Draft top; (top = stack.peek()) != null; ) {
      top.begun = true;
      if (top.finished) {
        stack.pop();
      } else if (top.next == top.parts.length) {
        top.finish();
      } else if (!(top.parts[top.next] instanceof Draft part)) {
        top.next++;
      } else if (part.object != null && (part.begun || part.shape.takesSingleParts())) {
        top.parts[top.next++] = part.object;
      } else {
        stack.push(part);
      }
    }
  }
}
