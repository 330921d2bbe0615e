package dev.cleave.boundary.track;

import dev.cleave.boundary.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * Looks at each object of one call's message before it is written. Nothing is sent until all is.
 */
public final class Guard {
  private final String exit;
  private final String marked;
  private final Tracker tracker = Tracker.current();
  private boolean withinReleased;

  private Guard(String exit, String marked) {
    this.exit = exit;
    this.marked = marked;
  }

  /** {@code marked} names the classes with secret fields, each between semicolons. */
  public static Guard ofEntry(String name, String marked) {
    Guard guard = new Guard("the reply of " + name, marked);
    guard.tracker.reset();
    return guard;
  }

  /** It fails at once if a tag says that an argument is secret. */
  public static Guard ofCallOut(
      String name, String marked, int callee, int assumed, int arguments) {
    Guard guard = new Guard("the host's " + name, marked);
    Taint.check(guard.tracker.enter(callee, assumed) & arguments, guard.exit);
    return guard;
  }

  static String reason(String exit) {
    return "a secret was about to leave the enclave through " + exit;
  }

  /**
   * A live object of the JDK's, or a reference to one of its methods, has no code to instrument.
   */
  public void checkReceiver(Object receiver) {
    boolean hasCode = !Taint.isJdks(receiver) && !receiver.getClass().isHidden();
    refuseIf(!hasCode && Taint.deep(receiver) != 0);
  }

  public void checkResult() {
    refuseIf(tracker.hasSecretResult());
  }

  /** Before an argument, a result or an exception. */
  public void begin(@Nullable Object root) {
    withinReleased = tracker.hasReleased(root);
  }

  /** Only a handle crosses of an object that goes {@code byReference}. */
  public void check(Object value, boolean byReference) {
    if (withinReleased || tracker.hasReleased(value)) {
      return;
    } else if (byReference) {
      refuseIf(Taint.isJdks(value) && Taint.deep(value) != 0);
      return;
    }
    Label label = Labels.find(value);
    refuseIf(label != null && (label.has(Taint.WHOLE) || label.hasAnyField()));
    refuseIf(value instanceof Throwable && tracker.isQuoting());
    if (!marked.isEmpty() && !Taint.isJdks(value)) {
      for (Class<?> type = value.getClass(); type != null; type = type.getSuperclass()) {
        refuseIf(marked.contains(";" + type.getName() + ";"));
      }
    }
  }

  private void refuseIf(boolean secret) {
    if (secret) {
      throw new Refusal(reason(exit));
    }
  }
}
