package dev.cleave.boundary.inside;

import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.VirtualThreads;
import java.util.Arrays;
import java.util.Collections;
import java.util.Set;
import java.util.WeakHashMap;

/**
 * Lets the threads that trusted code starts keep the program alive. The build sends its calls to
 * the methods of these names in {@code Thread} here.
 */
public final class Threads {
  /** The JVM's own stand-in for a main thread that has returned, and the thread that waits here. */
  public static final Set<String> NOT_WORK = Set.of("DestroyJavaVM", "cleave-keeper");

  private static final Set<Thread> chosen =
      Collections.synchronizedSet(Collections.newSetFromMap(new WeakHashMap<>()));

  private Threads() {}

  public static void setDaemon(Thread thread, boolean on) {
    thread.setDaemon(on);
    chosen.add(thread);
  }

  /** A worker is a daemon, and a thread that it makes would be one only for that reason. */
  public static void start(Thread thread) {

    if (Thread.currentThread().getName().equals(Endpoint.WORKER_NAME)
        && !VirtualThreads.isVirtual(thread)
        && !chosen.remove(thread)
        && !thread.isAlive()) {
      thread.setDaemon(false);
    }
    thread.start();
  }

  /** Waits for the threads of a group that are no daemons, and returns whether there were any. */
  public static boolean joinAll(ThreadGroup group) throws InterruptedException {
    Thread[] threads = new Thread[2 * group.activeCount() + 16];
    boolean any = false;
    for (Thread thread : Arrays.copyOf(threads, group.enumerate(threads))) {
      if (!thread.isDaemon() && !NOT_WORK.contains(thread.getName())) {
        any = true;
        thread.join();
      }
    }
    return any;
  }
}
