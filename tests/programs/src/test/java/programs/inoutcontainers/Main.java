package programs.inoutcontainers;

import dev.cleave.InOut;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;

/** Changes to an in-out array, collection, map, builder or buffer appear in the caller's own. */
public final class Main {
  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Editor editor = new Editor();
    int[] row = {3, 1, 2};
    int[][] grid = {row, {9, 8}};
    editor.sortAndSwap(grid);
    System.out.println(Arrays.deepToString(grid) + Arrays.toString(row) + (grid[1] == row));

    List<String> queue = new ArrayList<>(List.of("pear", "fig", "plum"));
    Set<String> done = new TreeSet<>(Set.of("kiwi"));
    editor.move(queue, done);
    System.out.println(queue + " " + done);

    List<Integer> kept = new ArrayList<>(List.of(1));
    Map<String, List<Integer>> groups = new LinkedHashMap<>();
    groups.put("kept", kept);
    groups.put("dropped", new ArrayList<>());
    Set<String> keys = groups.keySet();
    editor.regroup(groups);
    System.out.println(groups + " " + keys + " " + kept);

    StringBuilder text = new StringBuilder("abc");
    byte[] backing = new byte[8];
    ByteBuffer buffer = ByteBuffer.wrap(backing).put((byte) 7);
    editor.stamp(text, buffer);
    System.out.println(text + " " + buffer.position() + " " + buffer.limit());
    System.out.println(Arrays.toString(backing));
    System.out.println(editor.collect(values -> Arrays.fill(values, 1, 3, 5L)));
  }
}

interface Filler {
  void fill(@InOut long[] values);
}

@Untrusted
final class Supply {
  static void restock(@InOut Deque<String> shelf) {
    shelf.addFirst(shelf.removeLast());
    shelf.addLast("new");
  }
}

@Trusted
final class Editor {
  void sortAndSwap(@InOut int[][] grid) {
    int[] first = grid[0];
    Arrays.sort(first);
    grid[0] = grid[1];
    grid[1] = first;
  }

  void move(@InOut List<String> from, @InOut Set<String> to) {
    to.add(from.remove(0));
    Collections.reverse(from);
  }

  void regroup(@InOut Map<String, List<Integer>> groups) {
    groups.get("kept").add(2);
    groups.remove("dropped");
    groups.put("added", List.of(3));
  }

  void stamp(@InOut StringBuilder text, @InOut ByteBuffer buffer) {
    text.reverse().append('!');
    buffer.putInt(0x01020304).flip();
  }

  String collect(Filler filler) {
    long[] values = new long[4];
    filler.fill(values);
    Deque<String> shelf = new ArrayDeque<>(List.of("a", "b"));
    Supply.restock(shelf);
    return Arrays.toString(values) + " " + shelf;
  }
}
