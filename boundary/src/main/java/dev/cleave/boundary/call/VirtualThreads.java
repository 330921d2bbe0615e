package dev.cleave.boundary.call;

import dev.cleave.boundary.codec.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/** Virtual threads, where this JDK has them. */
public final class VirtualThreads {
  private static final int FIRST_RELEASE = 21;
  private static final boolean EXIST = Runtime.version().feature() >= FIRST_RELEASE;

  private VirtualThreads() {}

  static boolean exist() {
    return EXIST;
  }

  public static boolean isVirtual(Thread thread) {
    return thread.getClass().getName().endsWith("VirtualThread");
  }

  static void start(Runnable task) {
    try {
      Thread unused = (Thread) Starter.START.invokeExact(task);
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }

  private static final class Starter {
    static final MethodHandle START = find();

    private static MethodHandle find() {
      try {
        return MethodHandles.publicLookup()
            .findStatic(
                Thread.class,
                "startVirtualThread",
                MethodType.methodType(Thread.class, Runnable.class));
      } catch (ReflectiveOperationException e) {
        throw new LinkageError("this JDK has no virtual threads", e);
      }
    }
  }
}
