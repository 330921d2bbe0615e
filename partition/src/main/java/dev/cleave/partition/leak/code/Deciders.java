package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Finds the branches that decide whether an instruction runs: those after which it may come before
 * all of their paths have met again. A path that can only throw meets no other. Otherwise all that
 * follows a check would depend on it.
 */
final class Deciders {
  private final MethodNode code;
  private final int exit;
  private final List<List<Integer>> next = new ArrayList<>();
  private final List<List<Integer>> before = new ArrayList<>();

  /** For each instruction, the nearest that lies on every path from it to a return, or -1. */
  private final int[] meeting;

  private final int[] rank;

  private Deciders(MethodNode code) {
    this.code = code;
    exit = code.instructions.size();
    for (int i = 0; i <= exit; i++) {
      next.add(i == exit ? List.of() : successors(i));
      before.add(new ArrayList<>());
    }
    for (int i = 0; i < exit; i++) {
      for (int successor : next.get(i)) {
        before.get(successor).add(i);
      }
    }
    meeting = new int[exit + 1];
    rank = new int[exit + 1];
    findMeetings();
  }

  static Map<AbstractInsnNode, List<AbstractInsnNode>> of(MethodNode code) {
    Deciders graph = new Deciders(code);
    Map<AbstractInsnNode, List<AbstractInsnNode>> all = new HashMap<>();
    for (int branch = 0; branch < graph.exit; branch++) {
      if (graph.next.get(branch).size() > 1) {
        AbstractInsnNode decider = code.instructions.get(branch);
        graph.region(branch).stream()
            .mapToObj(code.instructions::get)
            .forEach(decided -> all.computeIfAbsent(decided, _ -> new ArrayList<>()).add(decider));
      }
    }
    return all;
  }

  private List<Integer> successors(int index) {
    AbstractInsnNode instruction = code.instructions.get(index);
    int opcode = instruction.getOpcode();
    if (opcode >= IRETURN && opcode <= RETURN) {
      return List.of(exit);
    }
    List<AbstractInsnNode> targets = Jumps.targets(instruction);
    if (opcode == ATHROW || instruction instanceof MethodInsnNode) {
      Jumps.handlers(code, instruction).forEach(block -> targets.add(block.handler));
    }
    return targets.stream().map(code.instructions::indexOf).distinct().toList();
  }

  /** Post-dominators, by the iteration of Cooper, Harvey and Kennedy. */
  private void findMeetings() {
    List<Integer> order = finishingOrder();
    for (int i = 0; i < order.size(); i++) {
      rank[order.get(i)] = i;
    }
    Arrays.fill(meeting, -1);
    meeting[exit] = exit;
    for (boolean changed = true; changed; ) {
      changed = false;
      for (int at : order.reversed().subList(1, order.size())) {
        int found = -1;
        for (int successor : next.get(at)) {
          if (meeting[successor] >= 0) {
            found = found < 0 ? successor : common(found, successor);
          }
        }
        changed |= meeting[at] != found;
        meeting[at] = found;
      }
    }
  }

  /** Of a search in depth, backward from the exit. */
  private List<Integer> finishingOrder() {
    List<Integer> order = new ArrayList<>();
    int[] tried = new int[exit + 1];
    BitSet seen = new BitSet();
    Deque<Integer> path = new ArrayDeque<>(List.of(exit));
    while (!path.isEmpty()) {
      int at = path.getLast();
      if (tried[at] == before.get(at).size()) {
        order.add(path.removeLast());
      } else {
        int earlier = before.get(at).get(tried[at]++);
        if (!seen.get(earlier)) {
          seen.set(earlier);
          path.addLast(earlier);
        }
      }
    }
    return order;
  }

  private int common(int first, int second) {
    int left = first;
    int right = second;
    while (left != right) {
      if (rank[left] < rank[right]) {
        left = meeting[left];
      } else {
        right = meeting[right];
      }
    }
    return left;
  }

  private BitSet region(int branch) {
    BitSet found = new BitSet();
    Deque<Integer> todo = new ArrayDeque<>(next.get(branch));
    for (Integer at; (at = todo.poll()) != null; ) {
      if (at != exit && at != meeting[branch] && !found.get(at)) {
        found.set(at);
        todo.addAll(next.get(at));
      }
    }
    return found;
  }
}
