package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.boundary.remote.Address;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.boundary.remote.Tls;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.ByteBuffer;
import java.security.KeyPair;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import javax.net.ssl.SSLServerSocket;
import javax.net.ssl.SSLSocket;

/** A relay between one client and an enclave, as a hostile host could run. */
final class Middle implements AutoCloseable {
  /** Passes on one TLS record, or does not. */
  interface Tampering {
    Tampering NONE = (record, out) -> out.write(record);

    void pass(byte[] record, OutputStream out) throws IOException;
  }

  volatile Tampering toEnclave = Tampering.NONE;
  volatile Tampering toClient = Tampering.NONE;
  final ByteArrayOutputStream fromClient = new ByteArrayOutputStream();
  final ByteArrayOutputStream fromEnclave = new ByteArrayOutputStream();
  private final ServerSocket listener;

  private Middle(ServerSocket listener) {
    this.listener = listener;
  }

  static Socket connect(String address) throws IOException {
    InetSocketAddress peer = Address.parse(address);
    return new Socket(peer.getAddress(), peer.getPort());
  }

  static Middle relaying(String enclave) throws IOException {
    Middle middle = new Middle(new ServerSocket(0, 1, InetAddress.getLoopbackAddress()));
    spawn(
        () -> {
          Socket client = middle.listener.accept();
          Socket server = connect(enclave);
          spawn(() -> pump(server, client, () -> middle.toClient, middle.fromEnclave));
          pump(client, server, () -> middle.toEnclave, middle.fromClient);
        });
    return middle;
  }

  /**
   * Ends TLS with a key of its own, and answers the client's nonce with some evidence. {@link
   * #fromClient} gets whatever the client then says.
   */
  static Middle swapping(KeyPair key, UnaryOperator<byte[]> evidenceForNonce) throws Exception {
    SSLServerSocket listener =
        (SSLServerSocket)
            Tls.contextOfUncheckedPeers(key)
                .getServerSocketFactory()
                .createServerSocket(0, 1, InetAddress.getLoopbackAddress());
    listener.setSSLParameters(Tls.parameters());
    Middle middle = new Middle(listener);
    spawn(
        () -> {
          try (Socket client = listener.accept()) {
            PacketReader request = Packet.readFrame(client.getInputStream(), 1024);
            request.text();
            byte[] evidence = evidenceForNonce.apply(request.bytes());
            client
                .getOutputStream()
                .write(new Packet().text(Protocol.OK).bytes(evidence).toFrame());
            client.getInputStream().transferTo(middle.fromClient);
          }
        });
    return middle;
  }

  /** Asks the real enclave, as anyone may. */
  static byte[] evidenceFrom(String enclave, byte[] nonce) throws Exception {
    try (SSLSocket socket =
        (SSLSocket)
            Tls.contextOfUncheckedPeers(null)
                .getSocketFactory()
                .createSocket(connect(enclave), "", 0, true)) {
      socket.setSSLParameters(Tls.parameters());
      socket.getOutputStream().write(new Packet().text(Protocol.ATTEST).bytes(nonce).toFrame());
      PacketReader reply = Packet.readFrame(socket.getInputStream(), 1 << 20);
      assertThat(reply.text()).isEqualTo(Protocol.OK);
      return reply.bytes();
    }
  }

  String address() {
    return Address.format((InetSocketAddress) listener.getLocalSocketAddress());
  }

  private static void pump(Socket from, Socket to, Supplier<Tampering> tampering, OutputStream copy)
      throws IOException {
    try (from;
        to) {
      InputStream in = from.getInputStream();
      for (byte[] header = in.readNBytes(5); header.length == 5; header = in.readNBytes(5)) {
        int length = ByteBuffer.wrap(header).getChar(3);
        byte[] record =
            ByteBuffer.allocate(5 + length).put(header).put(in.readNBytes(length)).array();
        copy.write(record);
        tampering.get().pass(record, to.getOutputStream());
      }
    }
  }

  private static void spawn(Io.Action work) {
    Thread.startVirtualThread(
        () -> {
          try {
            work.run();
          } catch (Exception ended) {
            // The client sees the connection close.
          }
        });
  }

  @Override
  public void close() throws IOException {
    listener.close();
  }
}
