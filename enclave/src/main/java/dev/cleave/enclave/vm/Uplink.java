package dev.cleave.enclave.vm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.vm.Request;
import dev.cleave.boundary.vm.Wiring;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Memory;
import dev.cleave.enclave.linux.Syscall;
import dev.cleave.enclave.net.Broker;
import dev.cleave.internal.PacketReader;
import java.io.File;
import java.io.IOException;
import java.net.Inet4Address;
import java.net.InetAddress;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.List;

/** The network card of a guest that may connect. QEMU makes its connections, as the host's user. */
final class Uplink implements Broker.Route {
  private static final short AF_INET = 2;
  private static final int AF_INET6 = 10;
  private static final int SOCK_DGRAM_CLOEXEC = 0x80002;
  private static final int SIOCADDRT = 0x890b;
  private static final int SIOCSIFFLAGS = 0x8914;
  private static final int SIOCSIFADDR = 0x8916;
  private static final short IFF_UP = 1;
  private static final short RTF_UP_GATEWAY = 3;
  private static final int NAME_BYTES = 16;

  /** The loopback interface is the first. */
  private static final int CARD = 2;

  private static final InetAddress HOST_4 = InetAddress.ofLiteral(Wiring.IPV4 + 2);
  private static final InetAddress HOST_6 = InetAddress.ofLiteral(Wiring.IPV6 + 2);

  private final Control control;

  Uplink(Control control) throws IOException {
    this.control = control;
    String detection = "/proc/sys/net/ipv6/conf/eth0/accept_dad";
    boolean hasIpv6 = new File(detection).exists();
    if (hasIpv6) {
      Machine.write(detection, "0");
    }
    // Two of struct ifreq, and struct rtentry.
    byte[] own = InetAddress.ofLiteral(Wiring.IPV4 + 15).getAddress();
    set(AF_INET, SIOCSIFADDR, card().putShort(16, AF_INET).put(20, own));
    set(AF_INET, SIOCSIFFLAGS, card().putShort(NAME_BYTES, IFF_UP));
    set(
        AF_INET,
        SIOCADDRT,
        struct()
            .putShort(8, AF_INET)
            .putShort(24, AF_INET)
            .put(28, HOST_4.getAddress())
            .putShort(40, AF_INET)
            .putShort(56, RTF_UP_GATEWAY));
    if (hasIpv6) {
      // struct in6_ifreq and struct in6_rtmsg.
      own = InetAddress.ofLiteral(Wiring.IPV6 + 15).getAddress();
      set(AF_INET6, SIOCSIFADDR, struct().put(own).putInt(64).putInt(CARD));
      set(
          AF_INET6,
          SIOCADDRT,
          struct().put(32, HOST_6.getAddress()).putInt(72, RTF_UP_GATEWAY).putInt(76, CARD));
      // The JDK uses IPv6 if /proc/net/if_inet6 has a line. The enclave may not read /proc, into
      // which a link in a granted folder could lead.
      File list = new File(Steward.IMAGE, "net/if_inet6");
      requireNonNull(list.getParentFile()).mkdir();
      list.createNewFile();
      Machine.write(list.getPath(), "eth0\n");
      Machine.redirect("/proc/net", Steward.IMAGE + "/net");
    }
  }

  private static ByteBuffer struct() {
    return ByteBuffer.allocate(128).order(ByteOrder.LITTLE_ENDIAN);
  }

  private static ByteBuffer card() {
    return struct().put("eth0".getBytes(UTF_8));
  }

  private static void set(int family, int request, ByteBuffer struct) throws IOException {
    byte[] bytes = new byte[struct.capacity()];
    struct.get(0, bytes);
    long socket = Linux.require(Syscall.SOCKET, family, SOCK_DGRAM_CLOEXEC);
    try (Memory memory = new Memory()) {
      Linux.check(
          "setting up the network card",
          Linux.call(Syscall.IOCTL, socket, request, memory.bytes(bytes)));
    }
    Linux.require(Syscall.CLOSE, socket);
  }

  @Override
  public List<InetAddress> resolve(String name) throws IOException {
    List<InetAddress> addresses = new ArrayList<>();
    PacketReader reply = control.ask(Control.request(Request.RESOLVE, name));
    while (reply.remaining() > 0) {
      addresses.add(InetAddress.getByAddress(reply.bytes()));
    }
    return addresses;
  }

  /** To a program, {@code localhost} is the host's. QEMU offers only its first address. */
  @Override
  public InetAddress toward(InetAddress address) {
    if (address instanceof Inet4Address) {
      return address.getHostAddress().equals("127.0.0.1") ? HOST_4 : address;
    }
    return address.isLoopbackAddress() ? HOST_6 : address;
  }
}
