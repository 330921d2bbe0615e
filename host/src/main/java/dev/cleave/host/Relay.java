package dev.cleave.host;

import java.util.function.Supplier;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.remote.Address;
import dev.cleave.boundary.remote.Gate;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.Arrays;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;

/** Carries the bytes of attested channels between a TCP port and the enclave. It can read none. */
public final class Relay {
  private static final int MOST_CONNECTIONS = 256;
  private static final int IDLE_MILLIS = 600_000;

  /** It fits in the smallest limit on a message. */
  private static final int CHUNK_BYTES = 12 << 10;

  private static final long PAUSE_NANOS = 100_000_000;

  private final ServerSocket listener;
  private final int entry;
  private final Semaphore room = new Semaphore(MOST_CONNECTIONS);

  private Relay(ServerSocket listener, int entry) {
    this.listener = listener;
    this.entry = entry;
  }

  /** The entry for attested channels, or -1. */
  public static int gateOf(Schema schema) {
    return schema.entries().stream().map(Schema.EntryLine::name).toList().indexOf(Gate.ENTRY);
  }

  /** Takes the port. It is empty if the image has no attested channel. */
  public static Optional<Relay> bind(String address, Schema schema) throws IOException {
    int entry = gateOf(schema);
    if (entry < 0) {
      return Optional.empty();
    }
    InetSocketAddress local = Address.parse(address);
    ServerSocket listener = new ServerSocket();
    try {
      listener.bind(local);
    } catch (IOException e) {
      listener.close();
      throw new IOException(
          "Nothing can listen on "
              + address
              + " ("
              + e.getMessage()
              + "). Name a free port of this machine.",
          e);
    }
    return Optional.of(new Relay(listener, entry));
  }

  /** With the port that the system chose, if it was 0. */
  public String address() {
    return Address.format((InetSocketAddress) listener.getLocalSocketAddress());
  }

  /** Each connection goes to the enclave that runs at that time. */
  public void start(Supplier<Endpoint> enclave) {
    spawn(() -> acceptForever(enclave));
  }

  private static void spawn(Runnable work) {
    Thread thread = new Thread(null, work, "cleave-relay", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  private void acceptForever(Supplier<Endpoint> enclave) {
    while (true) {
      room.acquireUninterruptibly();
      try {
        Socket client = listener.accept();
        spawn(() -> serve(client, enclave));
      } catch (IOException | OutOfMemoryError exhausted) {
        room.release();
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private void serve(Socket client, Supplier<Endpoint> enclave) {
    try (client) {
      client.setSoTimeout(IDLE_MILLIS);
      carry(client, enclave.get(), entry);
    } catch (EnclaveException e) {
      System.err.println("cleave: an attested channel failed: " + e.getMessage());
    } catch (IOException gone) {
      // The client has left.
    } finally {
      room.release();
    }
  }

  /** Relays one connection until it ends. The far end is the client, whoever has dialled. */
  public static void carry(Socket client, Endpoint enclave, int entry) throws IOException {
    client.setTcpNoDelay(true);
    Call open = enclave.begin(entry);
    open.out().writeByte(Gate.OPEN);
    open.invoke(Long.BYTES);
    long handle = open.in().readLong();
    open.end();
    try {
      pump(client, enclave, entry, handle);
    } finally {
      Call close = begin(enclave, entry, Gate.CLOSE, handle);
      close.invoke();
      close.end();
    }
  }

  /** The enclave speaks only when spoken to. */
  private static void pump(Socket client, Endpoint enclave, int entry, long handle) throws IOException {
    byte[] buffer = new byte[CHUNK_BYTES];
    boolean open = true;
    for (int count; open && (count = client.getInputStream().read(buffer)) >= 0; ) {
      Call call = begin(enclave, entry, Gate.BYTES, handle);
      call.out().writeArray(Arrays.copyOf(buffer, count));
      call.invoke();
      byte[] answer = call.in().readBytes();
      open = call.in().readBoolean();
      call.end();
      client.getOutputStream().write(answer);
    }
  }

  private static Call begin(Endpoint enclave, int entry, byte step, long handle) {
    Call call = enclave.begin(entry);
    call.out().writeByte(step);
    call.out().writeLong(handle);
    return call;
  }
}
