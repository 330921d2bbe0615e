package programs.inoutgraphs;

import dev.cleave.InOut;
import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.List;

/** An in-out graph is updated in place, with its aliases and cycles, even if the callee throws. */
public final class Main {
  @SuppressWarnings("ReferenceEquality") // Identity is the claim.
  public static void main(String[] args) {
    Planner planner = new Planner();
    Stop a = new Stop("a");
    Stop b = new Stop("b");
    a.next = b;
    b.next = a;

    Stop added = planner.insertAfter(a, "c");
    System.out.println(a.route() + " " + (a.next == added) + " " + (added.next == b));
    System.out.println((planner.visitNext(added) == b) + " " + a.route());
    System.out.println(planner.visitBoth(a, a) + " " + planner.visitBoth(a, b) + " " + a.route());

    List<String> notes = added.notes;
    try {
      planner.dropNext(a);
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage() + " " + a.route() + " " + (a.next == b));
    }
    System.out.println(notes + " " + (added.notes == notes) + " " + (added.next == added));
    System.out.println(
        planner.lend(
            stop -> {
              stop.next.visits = 9;
              return stop.next;
            }));
  }
}

final class Stop {
  final String name;
  final List<String> notes = new ArrayList<>();
  Stop next = this;
  int visits;

  Stop(String name) {
    this.name = name;
  }

  @SuppressWarnings("ReferenceEquality") // The ring ends where it began.
  String route() {
    StringBuilder text = new StringBuilder(name).append(visits);
    for (Stop stop = next; stop != this; stop = stop.next) {
      text.append('>').append(stop.name).append(stop.visits);
    }
    return text.toString();
  }
}

interface Guide {
  Stop lead(@InOut Stop start);
}

@Trusted
@SuppressWarnings("ReferenceEquality") // Identity is the claim.
final class Planner {
  Stop insertAfter(@InOut Stop stop, String name) {
    Stop added = new Stop(name);
    added.next = stop.next;
    stop.next = added;
    return added;
  }

  Stop visitNext(@InOut Stop stop) {
    stop.next.visits++;
    return stop.next;
  }

  boolean visitBoth(@InOut Stop first, @InOut Stop second) {
    first.visits++;
    second.visits++;
    return first == second;
  }

  @SuppressWarnings("DoNotCallSuggester") // It throws after making its changes.
  void dropNext(@InOut Stop stop) {
    Stop dropped = stop.next;
    stop.next = dropped.next;
    dropped.next = dropped;
    dropped.notes.add("dropped");
    throw new IllegalStateException("lost " + dropped.name);
  }

  String lend(Guide guide) {
    Stop start = new Stop("x");
    Stop second = insertAfter(start, "y");
    return (guide.lead(start) == second) + " " + start.route();
  }
}
