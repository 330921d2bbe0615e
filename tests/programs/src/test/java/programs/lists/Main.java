package programs.lists;

import dev.cleave.Trusted;
import java.lang.reflect.Modifier;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedList;
import java.util.List;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Stack;
import java.util.Vector;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;

/** Lists and queues keep their order, their public class and what they allow. */
@SuppressWarnings("JdkObsolete") // Old collections must cross too.
public final class Main {
  public static void main(String[] args) {
    List<Integer> source = List.of(3, 1, 4, 2);
    Stack<Integer> stack = new Stack<>();
    source.forEach(stack::push);
    Queue<Integer> largestFirst = new PriorityQueue<>(Comparator.reverseOrder());
    largestFirst.addAll(source);

    show(new ArrayList<>(source));
    show(new LinkedList<>(source));
    show(new Vector<>(source));
    show(stack);
    show(new CopyOnWriteArrayList<>(source));
    show(new ArrayDeque<>(source));
    show(new PriorityQueue<>(source));
    show(largestFirst);
    show(new ConcurrentLinkedQueue<>(source));
    show(source);
    show(List.of(1));
    show(Collections.emptyList());
    show(Collections.singletonList(1));
    show(Collections.nCopies(3, 7));
    show(Collections.unmodifiableList(new ArrayList<>(source)));
    show(Collections.synchronizedList(new ArrayList<>(source)));
    show(Stream.of(1, null).toList());
    show(Arrays.asList(5, null, 6));
    show(new ArrayList<>(source).subList(1, 3));
    show(source.subList(1, 3));
  }

  private static void show(Collection<Integer> values) {
    Collection<Integer> back = Porter.echo(values);
    Class<?> type = back.getClass();
    String name = Modifier.isPublic(type.getModifiers()) ? type.getSimpleName() : "unnamed";
    System.out.println(name + " " + Porter.render(values) + " " + back + probe(back));
  }

  private static String probe(Collection<Integer> values) {
    StringBuilder allowed = new StringBuilder();
    try {
      if (values instanceof List<Integer> list && !list.isEmpty()) {
        list.set(0, 0);
        allowed.append(" set");
      }
      values.add(9);
      allowed.append(" add ").append(values);
    } catch (UnsupportedOperationException e) {
      allowed.append(" refused");
    }
    return allowed.toString();
  }
}

@Trusted
final class Porter {
  private Porter() {}

  static Collection<Integer> echo(Collection<Integer> values) {
    return values;
  }

  static String render(Collection<Integer> values) {
    return Arrays.toString(values.toArray());
  }
}
