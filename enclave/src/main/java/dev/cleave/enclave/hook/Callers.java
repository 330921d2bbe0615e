package dev.cleave.enclave.hook;

import java.util.Iterator;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import jdk.internal.misc.VM;

/**
 * The build rewrites calls that end the program or start a thread, but not in a jar that it keeps
 * byte for byte. In such an image those methods of the JDK ask here who calls them. It uses no
 * lambda, since linking one may start a thread.
 */
public final class Callers implements Function<Stream<StackWalker.StackFrame>, Boolean> {
  private Callers() {}

  /** Whether the method that asks was called from the class path. */
  public static boolean isProgram() {
    return VM.isBooted()
        && StackWalker.getInstance(
                Set.of(
                    StackWalker.Option.RETAIN_CLASS_REFERENCE,
                    StackWalker.Option.SHOW_HIDDEN_FRAMES))
            .walk(new Callers());
  }

  @Override
  public Boolean apply(Stream<StackWalker.StackFrame> stack) {
    Iterator<StackWalker.StackFrame> frames = stack.iterator();
    frames.next();
    String called = frames.next().getMethodName();
    if (!frames.hasNext()) {
      return false;
    }
    StackWalker.StackFrame caller = frames.next();
    // Passing on an override's super.start() would run that override again.
    boolean overrides =
        called.equals("start")
            && caller.getMethodName().equals(called)
            && Thread.class.isAssignableFrom(caller.getDeclaringClass());
    return !overrides && !caller.getDeclaringClass().getModule().isNamed();
  }
}
