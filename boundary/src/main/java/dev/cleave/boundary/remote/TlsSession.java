package dev.cleave.boundary.remote;

import dev.cleave.boundary.Refusal;
import dev.cleave.internal.platform.Crypto;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.util.concurrent.atomic.AtomicBoolean;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLEngine;
import javax.net.ssl.SSLEngineResult;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;

/** The enclave's end of one connection: ciphertext in, ciphertext out. */
final class TlsSession {
  /** Its key is made inside, and is never stored or sent. */
  static final class Server {
    private final KeyPair keys = Crypto.newKeyPair();
    private final SSLContext context;

    Server() throws GeneralSecurityException {
      context = Tls.contextOfUncheckedPeers(keys);
      context.getServerSessionContext().setSessionCacheSize(1);
    }

    TlsSession open(Gate gate, int mostBytes) {
      SSLEngine engine = context.createSSLEngine();
      engine.setUseClientMode(false);
      engine.setSSLParameters(Tls.parameters());
      return new TlsSession(engine, new Conversation(gate, keys.getPublic(), mostBytes));
    }
  }

  private final SSLEngine engine;
  private final Conversation conversation;

  /** Not a lock, which the host could enter again from within a call out. */
  private final AtomicBoolean busy = new AtomicBoolean();

  /** The start of a record whose end has not come. */
  private ByteBuffer rest = ByteBuffer.allocate(0);

  private boolean greeted;
  private volatile boolean open = true;

  private TlsSession(SSLEngine engine, Conversation conversation) {
    this.engine = engine;
    this.conversation = conversation;
  }

  boolean isOpen() {
    return open;
  }

  /** Takes bytes from the client, runs the requests that they complete, and returns the answer. */
  byte[] receive(byte[] incoming) {
    if (!open || !busy.compareAndSet(false, true)) {
      throw new Refusal("the attested channel is closed or in use");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    boolean goesOn = false;
    try {
      rest = ByteBuffer.allocate(rest.remaining() + incoming.length).put(rest).put(incoming).flip();
      goesOn = advance(out);
    } catch (IOException broken) {
      // The client learns of it from the alert. The host need not.
    } finally {
      open = goesOn;
      if (!goesOn) {
        sayFarewell(out);
      }
      busy.set(false);
    }
    return out.toByteArray();
  }

  private boolean advance(ByteArrayOutputStream out) throws IOException {
    ByteBuffer plain = ByteBuffer.allocate(engine.getSession().getApplicationBufferSize());
    while (true) {
      send(new byte[0], out);
      SSLEngineResult.Status status = engine.unwrap(rest, plain.clear()).getStatus();
      if (status != SSLEngineResult.Status.OK) {
        return status == SSLEngineResult.Status.BUFFER_UNDERFLOW;
      }
      for (plain.flip(); plain.hasRemaining(); ) {
        greet();
        byte[] reply = conversation.hear(plain);
        if (reply != null) {
          send(reply, out);
        }
      }
    }
  }

  /** TLS yields no data before its handshake is whole. */
  private void greet() throws IOException {
    if (greeted) {
      return;
    }
    if (!Protocol.NAME.equals(engine.getApplicationProtocol())) {
      throw new IOException("the client speaks another protocol");
    }
    greeted = true;
    try {
      conversation.identify(engine.getSession().getPeerCertificates()[0].getPublicKey());
    } catch (SSLPeerUnverifiedException anonymous) {
      // It may still ask for evidence.
    }
  }

  /** Sends the bytes, and whatever the handshake has to say. */
  private void send(byte[] bytes, ByteArrayOutputStream out) throws SSLException {
    ByteBuffer plain = ByteBuffer.wrap(bytes);
    while (true) {
      for (Runnable task; (task = engine.getDelegatedTask()) != null; ) {
        task.run();
      }
      if (!plain.hasRemaining()
          && engine.getHandshakeStatus() != SSLEngineResult.HandshakeStatus.NEED_WRAP) {
        return;
      }
      ByteBuffer record = ByteBuffer.allocate(engine.getSession().getPacketBufferSize());
      SSLEngineResult.Status status = engine.wrap(plain, record).getStatus();
      out.write(record.array(), 0, record.position());
      if (status != SSLEngineResult.Status.OK) {
        throw new SSLException("closed");
      }
    }
  }

  private void sayFarewell(ByteArrayOutputStream out) {
    try {
      engine.closeOutbound();
      send(new byte[0], out);
    } catch (SSLException closed) {
      // That is how sending ends.
    }
  }
}
