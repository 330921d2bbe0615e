package dev.cleave.enclave.hook;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.net.InetAddress;
import java.net.SocketException;
import org.jspecify.annotations.Nullable;

/** Where connections are granted, this stands in for the JDK's native {@code connect}. */
public final class Network {
  /** Connects a socket, and returns false if it does not block and is still connecting. */
  public interface Connector {
    boolean connect(int descriptor, boolean ipv6, InetAddress address, int port) throws IOException;
  }

  /** What the JDK calls {@code IOStatus.UNAVAILABLE}. */
  private static final int IN_PROGRESS = -2;

  private static volatile @Nullable Connector connector;

  private Network() {}

  public static void use(Connector broker) {
    connector = broker;
  }

  /** Where a resolver runs inside, the kernel's filter must let datagram sockets by. */
  @SuppressWarnings("DoNotCallSuggester") // The build puts the call into the JDK.
  public static void refuseDatagrams() throws SocketException {
    throw new SocketException("Operation not permitted: an enclave sends no datagrams");
  }

  public static int connect(boolean ipv6, int descriptor, InetAddress address, int port)
      throws IOException {
    return requireNonNull(connector).connect(descriptor, ipv6, address, port) ? 1 : IN_PROGRESS;
  }
}
