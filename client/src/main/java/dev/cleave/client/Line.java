package dev.cleave.client;

import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.attest.Verifier;
import dev.cleave.boundary.remote.Address;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.boundary.remote.Tls;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLSocket;
import org.jspecify.annotations.Nullable;

/** Requests and replies over TLS, to a peer of whom nothing is known until {@link #attest}. */
final class Line implements Closeable {
  private static final int CONNECT_MILLIS = 10_000;
  private static final int SILENT_MILLIS = 60_000;

  /** A peer that has shown nothing cannot make the client allocate more. */
  private static final int MOST_EVIDENCE_BYTES = 8 << 20;

  private static final int MOST_BYTES = 1 << 30;

  private final String address;
  private final SSLSocket socket;

  private Line(String address, SSLSocket socket) {
    this.address = address;
    this.socket = socket;
  }

  static Line connect(String address, @Nullable KeyPair key) throws IOException {
    InetSocketAddress peer = Address.parse(address);
    SSLContext context = contextOf(key);
    Socket socket = new Socket();
    try {
      socket.connect(peer, CONNECT_MILLIS);
      return over(socket, address, context);
    } catch (IOException e) {
      socket.close();
      throw new IOException(
          "No enclave answers at "
              + address
              + " ("
              + e.getMessage()
              + "). Name the address in its cleave serve --listen, or in its host's CLEAVE_LISTEN.",
          e);
    }
  }

  static SSLContext contextOf(@Nullable KeyPair key) throws IOException {
    try {
      return Tls.contextOfUncheckedPeers(key);
    } catch (GeneralSecurityException | IllegalStateException e) {
      throw new IOException(
          "The client's key is not one on P-256. Make one with cleave keygen.", e);
    }
  }

  /** This end is the client of TLS, whichever has dialled. */
  static Line over(Socket plain, String address, SSLContext context) throws IOException {
    plain.setTcpNoDelay(true);
    // A first handshake is slow in a guest that is emulated, or on a busy machine.
    plain.setSoTimeout(SILENT_MILLIS);
    SSLSocket socket =
        (SSLSocket)
            context
                .getSocketFactory()
                .createSocket(
                    plain, plain.getInetAddress().getHostAddress(), plain.getPort(), true);
    socket.setSSLParameters(Tls.parameters());
    socket.startHandshake();
    if (!Protocol.NAME.equals(socket.getApplicationProtocol())) {
      throw new IOException("it speaks another protocol");
    }
    return new Line(address, socket);
  }

  void setTimeout(Duration timeout) throws IOException {
    socket.setSoTimeout(
        timeout.isZero() ? 0 : (int) Math.min(Integer.MAX_VALUE, Math.max(1, timeout.toMillis())));
  }

  Verdict attest(Policy policy, Instant at) throws IOException {
    byte[] nonce = Crypto.random(Protocol.NONCE_BYTES);
    byte[] binding =
        Protocol.binding(socket.getSession().getPeerCertificates()[0].getPublicKey(), nonce);
    PacketReader reply =
        exchange(new Packet().text(Protocol.ATTEST).bytes(nonce), MOST_EVIDENCE_BYTES);
    if (!reply.text().equals(Protocol.OK)) {
      // Whoever says this has not been checked, so it is not let near a terminal as it is.
      throw new IOException(
          "The enclave gave no evidence. " + reply.text().replaceAll("\\p{C}", "?"));
    }
    return Verifier.verify(reply.bytes(), policy.expecting(Identity.CHANNEL, binding), at);
  }

  /** Returns what follows {@code ok}. */
  PacketReader ask(Packet request) throws IOException {
    PacketReader reply = exchange(request, MOST_BYTES);
    return switch (reply.text()) {
      case Protocol.OK -> reply;
      case Protocol.THREW -> throw new RemoteEntryException(reply.text(), reply.text());
      default -> throw new IOException("The enclave refused. " + reply.text());
    };
  }

  private synchronized PacketReader exchange(Packet request, int mostBytes) throws IOException {
    if (socket.isClosed()) {
      throw new IOException("The channel to " + address + " is closed. Open another.");
    }
    try {
      socket.getOutputStream().write(request.toFrame());
      return Packet.readFrame(socket.getInputStream(), mostBytes);
    } catch (IOException e) {
      // A late reply must not pass for the next one.
      close();
      throw new IOException(
          "The channel to "
              + address
              + " broke ("
              + (e instanceof EOFException ? "it ended before the reply did" : e.getMessage())
              + "). The request may have run.",
          e);
    }
  }

  @Override
  public void close() {
    try {
      socket.close();
    } catch (IOException e) {
      // Every request has its answer or has failed, so nothing is lost.
    }
  }
}
