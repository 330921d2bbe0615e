package programs.closeables;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Try-with-resources closes trusted objects in reverse order and collects what they throw. */
public final class Main {
  public static void main(String[] args) {
    try (Session outer = new Session("outer", false);
        Session inner = new Session("inner", false)) {
      System.out.println(outer.ask("a") + " " + inner.ask("b") + " " + Session.openNames());
    }

    Session kept = new Session("kept", true);
    try (kept;
        Session other = new Session("other", true)) {
      System.out.println(other.ask(""));
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage() + " " + Arrays.toString(e.getSuppressed()));
    }

    try {
      System.out.println(kept.ask("late"));
    } catch (IllegalStateException e) {
      System.out.println(e.getMessage() + " " + Session.openNames());
    }
  }
}

@Trusted
final class Session implements AutoCloseable {
  private static final Set<String> OPEN = new LinkedHashSet<>();
  private final String name;
  private final boolean failsToClose;

  Session(String name, boolean failsToClose) {
    this.name = name;
    this.failsToClose = failsToClose;
    OPEN.add(name);
  }

  static List<String> openNames() {
    return List.copyOf(OPEN);
  }

  String ask(String question) {
    if (!OPEN.contains(name)) {
      throw new IllegalStateException(name + " is closed");
    }
    if (question.isEmpty()) {
      throw new IllegalArgumentException(name + " got no question");
    }
    return name + ":" + question;
  }

  @Override
  public void close() {
    OPEN.remove(name);
    System.out.println("closed " + name);
    if (failsToClose) {
      throw new IllegalStateException(name + " closed badly");
    }
  }
}
