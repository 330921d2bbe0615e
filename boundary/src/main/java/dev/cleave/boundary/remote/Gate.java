package dev.cleave.boundary.remote;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Dispatcher;
import dev.cleave.boundary.handle.Exports;
import java.security.GeneralSecurityException;
import org.jspecify.annotations.Nullable;

/**
 * The one entry through which a host relays the bytes of attested channels. The build generates its
 * subclass, so the clients and the remote entries are measured.
 *
 * <pre>
 * OPEN                  ->  handle
 * BYTES  handle  bytes  ->  bytes  still-open
 * CLOSE  handle
 * </pre>
 */
public abstract class Gate implements Dispatcher, Shape.Classes {
  /** Its name in the schema. */
  public static final String ENTRY = "attested channel";

  public static final byte OPEN = 1;
  public static final byte BYTES = 2;
  public static final byte CLOSE = 3;

  private TlsSession.@Nullable Server server;

  /** The fingerprints of the keys that may call remote entries. */
  public abstract String[] clients();

  /** Those of the keys that may provision. */
  public abstract String[] provisioners();

  /** Each remote entry, as {@code class#method}. */
  public abstract String[] names();

  /** An entry's parameters and then its result. */
  public abstract Shape[] shapes(int entry);

  public abstract @Nullable Object invoke(int entry, @Nullable Object[] arguments) throws Throwable;

  @Override
  public final void dispatch(int entry, Call call) throws GeneralSecurityException {
    Exports exports = call.types().exports();
    byte step = call.in().readByte();
    if (step == OPEN) {
      call.in().requireEnd();
      TlsSession session = server().open(this, call.types().limits().messageBytes());
      call.out().writeLong(exports.export(session, Exports.SESSION));
      return;
    }
    long handle = call.in().readLong();
    TlsSession session = (TlsSession) exports.get(handle, Exports.SESSION);
    if (step == CLOSE) {
      exports.release(handle, 1);
    } else if (step == BYTES) {
      call.out().writeArray(session.receive(call.in().readBytes()));
      call.out().writeBoolean(session.isOpen());
    } else {
      throw new Refusal("an attested channel has no step " + step);
    }
  }

  private synchronized TlsSession.Server server() throws GeneralSecurityException {
    if (server == null) {
      server = new TlsSession.Server();
    }
    return server;
  }
}
