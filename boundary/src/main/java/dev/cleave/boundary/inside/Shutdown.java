package dev.cleave.boundary.inside;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Service;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Ending the program is the host's business. The build sends trusted code's calls to the methods of
 * these names in {@code System} and {@code Runtime} here.
 */
public final class Shutdown {
  private static final Set<Thread> hooks = Collections.newSetFromMap(new IdentityHashMap<>());
  private static boolean announced;
  private static boolean begun;
  private static volatile @Nullable Runnable last;

  private Shutdown() {}

  public static void exit(int status) {
    end(status, false);
  }

  public static void exit(Runtime runtime, int status) {
    end(status, false);
  }

  public static void halt(Runtime runtime, int status) {
    end(status, true);
  }

  private static void end(int status, boolean halt) {
    Call call = Inside.endpoint().begin(Service.EXIT);
    call.out().writeInt(status);
    call.out().writeBoolean(halt);
    call.invoke();
    // Code after an exit must never run, whatever a hostile host replies.
    throw new EnclaveException("The host did not exit.");
  }

  public static synchronized void addShutdownHook(Runtime runtime, Thread hook) {
    requireNotBegun();
    if (hook.isAlive() || !hooks.add(hook)) {
      throw new IllegalArgumentException(
          hook.isAlive() ? "Hook already running" : "Hook previously registered");
    }
    announceIfWanted();
  }

  /** Gives a task to run after the hooks. It must be given before the host's first call. */
  public static synchronized void afterHooks(Runnable task) {
    last = task;
  }

  static synchronized void announceIfWanted() {
    if (!announced && (last != null || !hooks.isEmpty())) {
      Call call = Inside.starter().begin(Service.WANT_HOOKS);
      call.invoke();
      call.end();
      announced = true;
    }
  }

  public static synchronized boolean removeShutdownHook(Runtime runtime, Thread hook) {
    requireNotBegun();
    return hooks.remove(requireNonNull(hook));
  }

  static void runHooks() throws InterruptedException {
    List<Thread> toRun;
    synchronized (Shutdown.class) {
      requireNotBegun();
      begun = true;
      toRun = new ArrayList<>(hooks);
    }
    toRun.forEach(Thread::start);
    for (Thread hook : toRun) {
      hook.join();
    }
    if (last != null) {
      last.run();
    }
  }

  private static void requireNotBegun() {
    if (begun) {
      throw new IllegalStateException("Shutdown in progress");
    }
  }
}
