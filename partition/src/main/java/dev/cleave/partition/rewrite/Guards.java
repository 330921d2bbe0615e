package dev.cleave.partition.rewrite;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.track.Guard;
import dev.cleave.partition.leak.Slice;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.track.Tracking;
import java.util.Map;
import java.util.Optional;
import org.objectweb.asm.Type;

/** Writes the checks of the entries and calls out that may take a secret along. */
final class Guards {
  private static final Type GUARD = Type.getType(Guard.class);

  private final Map<EntryPoint, Integer> guarded;
  private final String marked;

  Guards(Plan plan, Optional<Slice> tracked) {
    guarded = tracked.map(Slice::guarded).orElse(Map.of());
    marked = tracked.map(slice -> Tracking.markedClasses(slice, plan)).orElse("");
  }

  /** Before an entry runs. Returns what writes the check of its result's tag. */
  Runnable beforeEntry(Code code, EntryPoint entry, Runnable call, Runnable receiver) {
    if (entry.owner() != Side.ENCLAVE || !guarded.containsKey(entry)) {
      return () -> {};
    }
    int guard = make(code, entry, "ofEntry", () -> {});
    attach(code, guard, call);
    Runnable checkReceiver =
        () -> {
          if (entry.facet().isPresent()) {
            code.loadLocal(guard);
            receiver.run();
            code.invoke(Guard.class, "checkReceiver");
          }
        };
    checkReceiver.run();
    return () -> {
      // A future may have been completed since.
      checkReceiver.run();
      code.loadLocal(guard);
      code.invoke(Guard.class, "checkResult");
    };
  }

  /** Before a call out begins. Returns what writes the handing of the guard to the call. */
  Runnable beforeCallOut(Code code, EntryPoint entry, Runnable call) {
    Integer assumed = guarded.get(entry);
    if (entry.owner() != Side.HOST || assumed == null) {
      return () -> {};
    }
    Runnable tags =
        () -> {
          code.push(Tracking.callee(entry.signature()));
          code.push(assumed.intValue());
          code.push(entry.hasReceiver() || entry.target().isConstructor() ? ~Slice.bit(0) : ~0);
        };
    int guard = make(code, entry, "ofCallOut", tags);
    return () -> attach(code, guard, call);
  }

  private int make(Code code, EntryPoint entry, String factory, Runnable more) {
    code.push(entry.name());
    code.push(marked);
    more.run();
    code.invokeStatic(GUARD, Code.methodOf(Guard.class, factory));
    int guard = code.newLocal(GUARD);
    code.storeLocal(guard);
    return guard;
  }

  private static void attach(Code code, int guard, Runnable call) {
    call.run();
    code.loadLocal(guard);
    code.invoke(Call.class, "guard");
  }
}
