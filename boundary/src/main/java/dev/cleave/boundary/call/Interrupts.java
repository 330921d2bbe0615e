package dev.cleave.boundary.call;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Refusal;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Takes an interrupt from a thread that waits for a reply to the thread that runs its call. */
final class Interrupts {
  private final Endpoint endpoint;

  /** By caller, the strands that run calls from the ring. */
  private final Map<Integer, Strand> byCaller = new ConcurrentHashMap<>();

  /** The strands that take calls from lanes, where a map would cost more than the call. */
  private final Set<Strand> spinning = ConcurrentHashMap.newKeySet();

  Interrupts(Endpoint endpoint) {
    this.endpoint = endpoint;
  }

  /**
   * Returns whether the interrupt landed. The strand's own mailbox is busy, so a second one asks.
   */
  boolean forward(Strand strand) {
    return forward(strand.id, strand.peer, false);
  }

  /** With {@code cancel}, the call also fails there, so that no result is exported for nobody. */
  boolean forward(int caller, int peer, boolean cancel) {
    Call call = new Call(endpoint, endpoint.strands.another()).toMake(Service.INTERRUPT.entry);
    try {
      call.out().writeInt(caller);
      call.out().writeInt(peer);
      if (cancel) {
        call.out().writeBoolean(true);
      }
      call.invoke();
      return call.in().readBoolean();
    } catch (EnclaveException | Refusal e) {
      return false;
    }
  }

  void serve(Call call) {
    int caller = call.in().readInt();
    int known = call.in().readInt();
    Refusal failure =
        call.in().remaining() > 0 && call.in().readBoolean() ? new Refusal("it was cancelled") : null;
    call.accept();
    Strand strand = known != 0 ? endpoint.strands.find(known) : byCaller.get(caller);
    boolean landed = strand != null && strand.interruptFor(caller, failure);
    for (Strand spinner : spinning) {
      landed = landed || spinner.interruptFor(caller, failure);
    }
    call.out().writeBoolean(landed);
  }

  void enter(int caller, Strand strand) {
    byCaller.put(caller, strand);
  }

  void leave(int caller, Strand strand) {
    byCaller.remove(caller, strand);
  }

  Set<Strand> spinning() {
    return spinning;
  }
}
