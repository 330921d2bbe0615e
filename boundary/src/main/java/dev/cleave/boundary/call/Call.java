package dev.cleave.boundary.call;

import static java.util.Objects.requireNonNull;

import dev.cleave.CallRefusedException;
import dev.cleave.EnclaveException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.codec.Decoder;
import dev.cleave.boundary.codec.Encoder;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.codec.WriteBack;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.track.Guard;
import org.jspecify.annotations.Nullable;

/**
 * One call, as generated code sees it on either side. For one thread, and not to be used once it
 * has ended. A {@code profile} is a number in the schema.
 *
 * <p>A proxy writes the arguments, calls {@link #invoke}, reads the result and calls {@link #end}.
 * A dispatcher reads the arguments, calls {@link #accept}, runs the member and writes the result.
 */
public final class Call {
  // What may follow the reason of a refusal.
  private static final byte NOT_RUN = 1;
  private static final byte TURNED_AWAY = 2;

  private static boolean sendsFrames;

  private final Endpoint endpoint;
  private final TypeTable types;
  private final Strand strand;
  private final Encoder encoder = new Encoder();
  private final Decoder decoder;
  final Message out = new Message();
  private final Message inbox = new Message();
  private Message in = inbox;
  private @Nullable WriteBack writeBack;
  private boolean births;
  private int entry;
  private boolean serving;

  /** For a caller, that the request has gone; for a callee, that the arguments were sound. */
  private boolean underWay;

  Call(Endpoint endpoint, Strand strand) {
    this.endpoint = endpoint;
    this.strand = strand;
    types = endpoint.types;
    decoder = new Decoder(types.limits());
  }

  /**
   * From now on, exceptions take their stack frames along. It must come before any endpoint starts.
   */
  public static void sendFrames() {
    sendsFrames = true;
  }

  /** The body of a proxy method that the other side does not offer. */
  public static RuntimeException notAnEntry(String why) {
    return new EnclaveException(why, null, false);
  }

  Call toMake(int entry) {
    this.entry = entry;
    serving = false;
    underWay = false;
    out.start(Message.CALL, entry);
    return this;
  }

  Call toServe(Message request) {
    entry = request.entry();
    serving = true;
    underWay = false;
    in = request;
    out.start(Message.RETURN, entry);
    return this;
  }

  /** Has all that this call writes checked for secrets. */
  public void guard(Guard guard) {
    encoder.guard(guard);
  }

  /** Where primitives are written. */
  public Message out() {
    return out;
  }

  /** Where primitives are read. */
  public Message in() {
    return in;
  }

  public void write(@Nullable Object value, int profile) {
    try {
      encoder.write(value, types.profile(profile), out);
    } catch (Refusal e) {
      throw serving ? e : abandon(Refusal.describe(e), null);
    } catch (EnclaveException stale) {
      if (!serving) {
        encoder.retract();
        end();
      }
      throw stale;
    }
  }

  /** Writes the object whose method is called, from the two fields of its proxy. */
  @SuppressWarnings("ReferenceEquality")
  public void writeReceiver(long handle, @Nullable Object origin) {
    out.writeLong(origin == endpoint || origin == null ? handle : endpoint.handleOf(origin));
  }

  public @Nullable Object read(int profile) {
    try {
      return decoder.read(types.profile(profile), in);
    } catch (Exception e) {
      throw serving ? Members.unchecked(e) : abandon(Refusal.describe(e), e);
    }
  }

  public void writeInOut(@Nullable Object value, int profile) {
    int from = encoder.count();
    write(value, profile);
    markInOut(from, encoder.count());
  }

  public @Nullable Object readInOut(int profile) {
    int from = decoder.count();
    Object value = read(profile);
    markInOut(from, decoder.count());
    return value;
  }

  private void markInOut(int from, int to) {
    if (writeBack == null) {
      writeBack = new WriteBack();
    }
    writeBack.mark(from, to);
  }

  /** The callee has finished with its {@code @InOut} arguments. This comes before the result. */
  public void writeChanges() {
    if (writeBack != null) {
      writeBack.write(decoder, encoder, out);
    }
  }

  /** Reads the object whose method is called. {@link Exports} explains the kind. */
  public Object readReceiver(int kind) {
    return types.exports().get(in.readLong(), kind);
  }

  /** Before {@link #invoke}, for a constructor that announces its object. */
  public void awaitBirth(Object proxy) {
    births = true;
    strand.birth.await(proxy, entry);
  }

  /** Before running such a constructor. */
  public void expectBirth(String className) throws ClassNotFoundException {
    births = true;
    strand.birth.expect(types.load(className));
  }

  /** Writes the object that a constructor made. */
  public void writeCreated(Object created) {
    if (births) {
      strand.birth.requireAnnounced(created);
    }
    out.writeLong(types.exports().export(created, Exports.BY_CLASS));
  }

  /** Makes {@code proxy} stand for the object that a constructor made, and returns its handle. */
  public long readCreated(Object proxy) {
    long handle = in.readLong();
    types.imports().bind(handle, proxy, entry);
    return handle;
  }

  /** What a proxy keeps beside its handle. */
  public Object connection() {
    return endpoint;
  }

  public TypeTable types() {
    return types;
  }

  /** Whether {@code equals} can be asked across the wall. What cannot cross is not equal. */
  public boolean canWrite(@Nullable Object value, int profile) {
    return value == null || types.canSend(value, profile);
  }

  /**
   * The arguments are whole and of the right types. What is thrown from here on is the member's.
   */
  public void accept() {
    in.requireEnd();
    underWay = true;
  }

  /**
   * Sends the call, waits for the reply, and throws what the member threw.
   *
   * @param resultBytes the size of a primitive result, which a hostile reply may lack
   */
  public void invoke(int resultBytes) {
    underWay = true;
    in = endpoint.exchange(strand, out, inbox);
    if (in.kind() != Message.RETURN || writeBack != null || in.remaining() < resultBytes) {
      handleUnusualReply(resultBytes);
    }
  }

  public void invoke() {
    invoke(0);
  }

  private void handleUnusualReply(int resultBytes) {
    Throwable thrown;
    try {
      if (writeBack != null && (in.kind() == Message.RETURN || in.kind() == Message.THROW)) {
        writeBack.read(encoder, decoder, in);
      }
      if (in.kind() == Message.RETURN && in.remaining() >= resultBytes) {
        return;
      }
      thrown =
          switch (in.kind()) {
            case Message.THROW ->
                (Throwable)
                    requireNonNull(
                        decoder.read(types.profile(Schema.thrownToward(types.side())), in));
            case Message.OVERFLOW -> new StackOverflowError();
            case Message.EXHAUSTED -> new OutOfMemoryError(in.readString());
            case Message.REFUSE -> refusal(in.readString());
            default -> throw new Refusal("the reply is malformed");
          };
      if (in.kind() == Message.THROW && endpoint.side == Side.HOST) {
        Frames.read(thrown, in);
      }
    } catch (Exception e) {
      throw abandon(Refusal.describe(e), e);
    }
    end();
    throw Members.unchecked(thrown);
  }

  private EnclaveException refusal(String reason) {
    byte how = in.remaining() > 0 ? in.readByte() : 0;
    if (how != TURNED_AWAY) {
      return new EnclaveException(failure(reason), null, how != NOT_RUN);
    }
    encoder.retract();
    return new CallRefusedException(failure(reason));
  }

  private String failure(String reason) {
    return "The call to " + endpoint.nameOf(entry) + " failed: " + reason + ".";
  }

  /** Wipes the call and keeps it for this thread's next one. */
  public void end() {
    encoder.reset();
    encoder.guard(null);
    decoder.reset();
    out.clear();
    in.clear();
    in = inbox;
    if (births) {
      births = false;
      strand.birth.forget();
    }
    writeBack = null;
    strand.spare = this;
  }

  /** Turns a failure while serving into the reply. */
  void fail(Throwable failure) {
    String reason = null;
    if (failure instanceof OutOfMemoryError) {
      endpoint.garbage.onOutOfMemory();
    }
    // The codec may have neither the stack nor the memory to carry these two.
    if (failure.getClass() == StackOverflowError.class && failure.getMessage() == null) {
      restart(Message.OVERFLOW);
    } else if (failure.getClass() == OutOfMemoryError.class) {
      decoder.reset();
      restart(Message.EXHAUSTED);
      out.writeString(String.valueOf(failure.getMessage()));
    } else if (!underWay || entry < 0 || failure instanceof Refusal) {
      reason = Refusal.describe(failure);
    } else {
      try {
        restart(Message.THROW);
        writeChanges();
        encoder.write(failure, types.profile(Schema.thrownToward(types.side().other())), out);
        if (sendsFrames) {
          Frames.write(failure, out);
        }
      } catch (Throwable e) {
        reason = "it threw " + failure.getClass().getName() + ", but " + Refusal.describe(e);
      }
    }
    if (reason != null) {
      restart(Message.REFUSE);
      out.writeString(reason);
      if (!underWay) {
        out.writeByte(NOT_RUN);
      }
    }
  }

  /** Makes the reply to a call of which nothing was read. */
  void turnAway(String reason) {
    restart(Message.REFUSE);
    out.writeString(reason);
    out.writeByte(TURNED_AWAY);
  }

  private void restart(byte kind) {
    encoder.retract();
    out.start(kind, entry);
  }

  private EnclaveException abandon(String reason, @Nullable Throwable cause) {
    if (!underWay) {
      encoder.retract();
    }
    EnclaveException failed =
        new EnclaveException(failure(reason), cause instanceof Refusal ? null : cause, underWay);
    end();
    return failed;
  }
}
