package dev.cleave.partition.leak;

import dev.cleave.partition.leak.code.Body;
import dev.cleave.partition.read.JavaMethod;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * Decides which calls of a method are told apart. At first each call on each object has a copy of
 * the method to itself, at any depth. A method that has used up its allowance gets one for each
 * object or call site, and then one for all. The application's allowance is the larger.
 */
final class Contexts {
  /** In operations, summed over a method's copies. */
  private static final int APPLICATION_ALLOWANCE = 20_000;

  private static final int LIBRARY_ALLOWANCE = 1_000;
  private static final int LEAST_COPIES = 4;

  /** After so much work, the program is a large one, and libraries get a tenth. */
  private static final long WORK_OF_LARGE = 1_000_000;

  private record Key(JavaMethod method, @Nullable Thing receiver, @Nullable AbstractInsnNode at) {}

  private final Analysis analysis;
  private final Map<JavaMethod, Body> bodies = new HashMap<>();
  private final Map<JavaMethod, Integer> copies = new HashMap<>();
  private final Map<Key, Activation> shared = new HashMap<>();

  Contexts(Analysis analysis) {
    this.analysis = analysis;
  }

  Activation of(JavaMethod method, @Nullable Thing receiver, Invocation call) {
    int repeats = 0;
    for (Activation at = call.caller; at != null; at = at.caller()) {
      if (at.method.equals(method) && (Objects.equals(at.receiver, receiver) || ++repeats > 1)) {
        return at;
      }
    }
    Body body = bodies.computeIfAbsent(method, _ -> Body.of(method, analysis.followsBranches));
    boolean own = analysis.isApplication(method.owner()) || Analysis.isCleaves(method.owner());
    int allowance = own ? APPLICATION_ALLOWANCE : LIBRARY_ALLOWANCE;
    if (analysis.graph.work() > WORK_OF_LARGE) {
      allowance /= 10;
    }
    int most = Math.max(LEAST_COPIES, allowance / (body.ops().size() + 10));
    int made = copies.getOrDefault(method, 0);
    if (made < most) {
      return start(method, body, receiver, call);
    }
    AbstractInsnNode at = call.site == null ? null : call.site.instruction();
    Key fine = new Key(method, receiver, own || receiver == null ? at : null);
    Key key = made < 3 * most || shared.containsKey(fine) ? fine : new Key(method, null, null);
    return shared.computeIfAbsent(key, _ -> start(method, body, key.receiver(), null));
  }

  private Activation start(
      JavaMethod method, Body body, @Nullable Thing receiver, @Nullable Invocation call) {
    copies.merge(method, 1, Integer::sum);
    Activation activation = new Activation(analysis.graph, method, body, receiver, call);
    analysis.graph.later(() -> new Interpreter(analysis, activation).run());
    return activation;
  }
}
