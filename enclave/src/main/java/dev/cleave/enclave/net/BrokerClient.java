package dev.cleave.enclave.net;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.hook.Network;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import java.io.IOException;
import java.net.ConnectException;
import java.net.InetAddress;
import java.net.SocketException;
import java.net.UnknownHostException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The enclave's end. The JDK finds it as the provider of name resolution. */
public final class BrokerClient extends java.net.spi.InetAddressResolverProvider
    implements java.net.spi.InetAddressResolver, Network.Connector {
  private static final int F_GETFL = 3;
  private static final int F_SETFL = 4;
  private static final int O_NONBLOCK = 0x800;
  private static final long POLLOUT = 4;
  private static final int SOL_SOCKET = 1;
  private static final int SO_ERROR = 4;
  private static final int EINPROGRESS = 115;
  private static final Map<Integer, String> FAILURES =
      Map.of(
          101,
          "Network is unreachable",
          110,
          "Connection timed out",
          111,
          "Connection refused",
          113,
          "No route to host");

  /** The broker runs from the same class path, and resolves names by itself. */
  private static volatile boolean inEnclave;

  private static volatile @Nullable Broker within;
  private static volatile java.net.spi.@Nullable InetAddressResolver builtin;

  public static void install() {
    inEnclave = true;
    Network.use(new BrokerClient());
    // The JDK now looks for IPv6, while the kernel still has the folder that Landlock allows.
    InetAddress _ = InetAddress.getLoopbackAddress();
  }

  /** For an enclave that connects its own sockets, under the same rules. */
  public static void installWithin(Grants grants) {
    LookupPolicy any =
        LookupPolicy.of(LookupPolicy.IPV4 | LookupPolicy.IPV6 | LookupPolicy.IPV4_FIRST);
    within = new Broker(grants, name -> requireNonNull(builtin).lookupByName(name, any).toList());
    install();
    try {
      InetAddress.getAllByName("not granted");
    } catch (UnknownHostException expected) {
      // The JDK shows its own resolver at the first look-up, and a connection may come without one.
    }
  }

  @Override
  public java.net.spi.InetAddressResolver get(Configuration configuration) {
    builtin = configuration.builtinResolver();
    return inEnclave ? this : configuration.builtinResolver();
  }

  @Override
  public String name() {
    return "cleave";
  }

  private static synchronized ByteBuffer ask(byte[] request, int descriptor) throws IOException {
    Broker own = within;
    if (own != null) {
      return ByteBuffer.wrap(own.answer(new Wire.Packet(ByteBuffer.wrap(request), descriptor)));
    }
    Wire.send(request, descriptor);
    return Wire.receive().bytes();
  }

  @Override
  public Stream<InetAddress> lookupByName(String host, LookupPolicy policy)
      throws UnknownHostException {
    List<InetAddress> found = new ArrayList<>();
    try {
      ByteBuffer reply = ask(((char) Wire.LOOK_UP + host).getBytes(UTF_8), -1).position(1);
      for (byte[] bytes = new byte[Wire.ADDRESS_BYTES]; reply.hasRemaining(); ) {
        reply.get(bytes);
        found.add(InetAddress.getByAddress(host, bytes));
      }
    } catch (IOException e) {
      found.clear();
    }
    if (found.isEmpty()) {
      throw new UnknownHostException(
          host + ": it has no address, or is not under connect in cleave.toml");
    }
    return found.stream();
  }

  /** A reverse lookup would let any four bytes out. */
  @Override
  public String lookupByAddress(byte[] address) throws UnknownHostException {
    throw new UnknownHostException("an enclave makes no reverse lookups");
  }

  @Override
  public boolean connect(int socket, boolean ipv6, InetAddress address, int port)
      throws IOException {
    byte[] request =
        ByteBuffer.allocate(4 + Wire.ADDRESS_BYTES)
            .put(Wire.CONNECT)
            .put((byte) (ipv6 ? 1 : 0))
            .putChar((char) port)
            .put(Wire.widen(address))
            .array();
    long flags = Linux.require(Syscall.FCNTL, socket, F_GETFL);
    Linux.require(Syscall.FCNTL, socket, F_SETFL, flags | O_NONBLOCK);
    int error = ask(request, socket).get() & 0xff;
    Linux.require(Syscall.FCNTL, socket, F_SETFL, flags);
    if (error == EINPROGRESS && (flags & O_NONBLOCK) == 0) {
      error = await(socket);
    }
    if (error == Broker.REFUSED) {
      throw new SocketException(
          "Operation not permitted: the address and port are not under connect in cleave.toml");
    }
    if (error != 0 && error != EINPROGRESS) {
      throw new ConnectException(FAILURES.getOrDefault(error, "connect gave errno " + error));
    }
    return error == 0;
  }

  private static int await(int socket) throws IOException {
    try (Memory memory = new Memory()) {
      Linux.require(Syscall.PPOLL, memory.words(POLLOUT << 32 | socket), 1);
      long error = memory.zeros(Integer.BYTES);
      Linux.require(
          Syscall.GETSOCKOPT, socket, SOL_SOCKET, SO_ERROR, error, memory.words(Integer.BYTES));
      return Memory.intAt(error);
    }
  }
}
