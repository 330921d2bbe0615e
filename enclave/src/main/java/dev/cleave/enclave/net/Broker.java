package dev.cleave.enclave.net;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.boundary.Grants;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * Resolves names and connects the enclave's sockets, for granted hosts alone. It runs outside the
 * enclave's process and sees no traffic. An enclave that can pass no socket out has one within.
 */
public final class Broker {
  static final int REFUSED = 1;

  private static final short AF_INET = 2;
  private static final short AF_INET6 = 10;

  private final List<String> granted;

  /** Each address that a granted name has ever had, since the enclave caches what it was told. */
  private final Map<String, Set<InetAddress>> told = new HashMap<>();

  private final Route route;

  /** How the broker reaches the network. */
  public interface Route {
    List<InetAddress> resolve(String name) throws IOException;

    /** What a socket must connect to in order to reach an address. */
    default InetAddress toward(InetAddress address) {
      return address;
    }
  }

  Broker(Grants grants, Route route) {
    granted = grants.of(Grants.Kind.CONNECT);
    this.route = route;
  }

  /** Returns when the enclave has ended. */
  public static void serve(Grants grants, Route route) {
    Broker broker = new Broker(grants, route);
    try {
      while (true) {
        Wire.Packet request = Wire.receive();
        byte[] reply = broker.answer(request);
        Linux.call(Syscall.CLOSE, request.descriptor());
        Wire.send(reply, -1);
      }
    } catch (IOException enclaveHasEnded) {
      // So has this job.
    }
  }

  byte[] answer(Wire.Packet request) throws IOException {
    ByteBuffer bytes = request.bytes();
    if (bytes.get() == Wire.LOOK_UP) {
      ByteArrayOutputStream reply = new ByteArrayOutputStream();
      reply.write(0);
      String name = UTF_8.decode(bytes).toString();
      if (granted.stream().anyMatch(grant -> hostOf(grant).equalsIgnoreCase(name))) {
        resolve(name).stream()
            .limit(Wire.MOST_BYTES / Wire.ADDRESS_BYTES - 1)
            .forEach(address -> reply.writeBytes(Wire.widen(address)));
      }
      return reply.toByteArray();
    }
    boolean ipv6 = bytes.get() != 0;
    int port = bytes.getChar();
    byte[] address = new byte[Wire.ADDRESS_BYTES];
    bytes.get(address);
    InetAddress wanted = InetAddress.getByAddress(address);
    return new byte[] {
      (byte)
          (allows(wanted, port)
              ? connect(request.descriptor(), ipv6, Wire.widen(route.toward(wanted)), port)
              : REFUSED)
    };
  }

  private static String hostOf(String grant) {
    return grant
        .substring(0, grant.lastIndexOf(':'))
        .replace("[", "")
        .replace("]", "")
        .toLowerCase(Locale.ROOT);
  }

  private List<InetAddress> resolve(String name) {
    try {
      List<InetAddress> addresses = route.resolve(name);
      told.computeIfAbsent(name.toLowerCase(Locale.ROOT), _ -> new HashSet<>()).addAll(addresses);
      return addresses;
    } catch (IOException unknown) {
      return List.of();
    }
  }

  private boolean allows(InetAddress address, int port) {
    return granted.stream()
        .filter(grant -> grant.endsWith(":" + port))
        .map(Broker::hostOf)
        .anyMatch(
            host ->
                told.getOrDefault(host, Set.of()).contains(address)
                    || resolve(host).contains(address));
  }

  /** The socket does not block, so neither does the broker. */
  private static long connect(int socket, boolean ipv6, byte[] address, int port) {
    ByteBuffer name =
        ByteBuffer.allocate(28)
            .putShort(Short.reverseBytes(ipv6 ? AF_INET6 : AF_INET))
            .putChar((char) port);
    if (ipv6) {
      name.putInt(0).put(address);
    } else if (ByteBuffer.wrap(address).getLong() == 0
        && ByteBuffer.wrap(address).getInt(8) == 0xffff) {
      name.put(address, 12, 4);
    } else {
      return REFUSED;
    }
    try (Memory memory = new Memory()) {
      return -Linux.call(Syscall.CONNECT, socket, memory.bytes(name.array()), name.capacity());
    }
  }
}
