package dev.cleave.boundary.call;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.Decoder;
import dev.cleave.boundary.codec.Encoder;
import dev.cleave.boundary.codec.Members;
import org.jspecify.annotations.Nullable;

/**
 * One call, as generated code sees it on either side. For one thread, and not to be used once it
 * has ended.
 *
 * <p>A proxy writes the arguments, calls {@link #invoke}, reads the result and calls {@link #end}.
 * A dispatcher reads the arguments, calls {@link #accept}, runs the member and writes the result.
 */
public final class Call {
  private final Endpoint endpoint;
  private final Strand strand;
  private final Encoder encoder;
  private final Decoder decoder;
  final Message out = new Message();
  private final Message inbox = new Message();
  private Message in = inbox;
  private int entry;
  private boolean serving;
  private boolean accepted;

  Call(Endpoint endpoint, Strand strand) {
    this.endpoint = endpoint;
    this.strand = strand;
    encoder = new Encoder(endpoint.types);
    decoder = new Decoder(endpoint.types);
  }

  Call toMake(int entry) {
    this.entry = entry;
    serving = false;
    out.start(Message.CALL, entry);
    return this;
  }

  Call toServe(Message request) {
    entry = request.entry();
    serving = true;
    accepted = false;
    in = request;
    out.start(Message.RETURN, entry);
    return this;
  }

  /** Where primitives are written. */
  public Message out() {
    return out;
  }

  /** Where primitives are read. */
  public Message in() {
    return in;
  }

  public void write(@Nullable Object value) {
    try {
      encoder.write(value, out);
    } catch (Refusal e) {
      throw serving ? e : abandon(Refusal.describe(e), null);
    }
  }

  public @Nullable Object read() {
    try {
      return decoder.read(in);
    } catch (Exception e) {
      throw serving ? Members.unchecked(e) : abandon(Refusal.describe(e), e);
    }
  }

  /** Reads the object whose method is called. */
  public Object readReceiver() {
    return endpoint.types.exports().get(in.readLong());
  }

  /** Writes the object that a constructor made. */
  public void writeCreated(Object created) {
    out.writeLong(endpoint.types.exports().export(created));
  }

  /** Makes {@code proxy} stand for the object that a constructor made, and returns its handle. */
  public long readCreated(Object proxy) {
    long handle = in.readLong();
    endpoint.types.imports().bind(handle, proxy);
    return handle;
  }

  /** Whether {@code equals} can be asked across the wall. What cannot cross is not equal. */
  public boolean canWrite(@Nullable Object value) {
    return value == null || endpoint.types.canSend(value.getClass());
  }

  /**
   * The arguments are whole and of the right types. What is thrown from here on is the member's.
   */
  public void accept() {
    in.requireEnd();
    accepted = true;
  }

  /** Sends the call, waits for the reply, and throws what the member threw. */
  public void invoke() {
    in = endpoint.exchange(strand, out, inbox);
    if (in.kind() == Message.RETURN) {
      return;
    }
    encoder.reset();
    if (in.kind() == Message.THROW && read() instanceof Throwable thrown) {
      end();
      throw Members.unchecked(thrown);
    }
    throw abandon(in.kind() == Message.REFUSE ? in.readString() : "the reply is malformed", null);
  }

  /** Wipes the call and keeps it for this thread's next one. */
  public void end() {
    encoder.reset();
    decoder.reset();
    out.clear();
    in.clear();
    in = inbox;
    strand.spare = this;
  }

  /** Turns a failure while serving into the reply. */
  void fail(Throwable failure) {
    String reason;
    if (!accepted || failure instanceof Refusal) {
      reason = Refusal.describe(failure);
    } else {
      try {
        restart(Message.THROW);
        encoder.write(failure, out);
        return;
      } catch (Throwable e) {
        reason = "it threw " + failure.getClass().getName() + ", but " + Refusal.describe(e);
      }
    }
    restart(Message.REFUSE);
    out.writeString(reason);
  }

  private void restart(byte kind) {
    encoder.retract();
    out.start(kind, entry);
  }

  private EnclaveException abandon(String reason, @Nullable Throwable cause) {
    if (in == inbox && in.kind() == 0) {
      encoder.retract();
    }
    String name = endpoint.nameOf(entry);
    end();
    return new EnclaveException(
        "The call to " + name + " failed: " + reason + ".",
        cause instanceof Refusal ? null : cause);
  }
}
