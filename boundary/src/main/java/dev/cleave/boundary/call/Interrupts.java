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
    Call call = new Call(endpoint, endpoint.strands.another()).toMake(Service.INTERRUPT.entry);
    try {
      call.out().writeInt(strand.id);
      call.out().writeInt(strand.peer);
      call.invoke();
      return call.in().readBoolean();
    } catch (EnclaveException | Refusal e) {
      return false;
    }
  }

  void serve(Call call) {
    int caller = call.in().readInt();
    int known = call.in().readInt();
    call.accept();
    Strand strand = known != 0 ? endpoint.strands.find(known) : byCaller.get(caller);
    boolean landed = strand != null && strand.interruptFor(caller);
    for (Strand spinner : spinning) {
      landed = landed || spinner.interruptFor(caller);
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
