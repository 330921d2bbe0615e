package dev.cleave.host.vm;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.vm.Request;
import dev.cleave.boundary.vm.Share;
import dev.cleave.host.Launch;
import dev.cleave.host.vm.files.Names;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.RemoteShelf;
import dev.cleave.internal.platform.Shelf;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Answers a guest's {@link Request}s. It gives the guest no more than was granted. */
final class ControlServer {
  static final int RUNNING = -1;

  private final Launch launch;
  private final Grants grants;
  private final List<String> identity;
  private final Booted booted;

  /** That of the enclave's JVM, once it has ended. */
  volatile int status = RUNNING;

  /** Told of the guest's first words. If it throws, the guest stops with that reason. */
  interface Booted {
    void run() throws IOException;
  }

  ControlServer(Launch launch, Grants grants, Booted booted) throws IOException {
    this.launch = launch;
    this.grants = grants;
    this.booted = booted;
    identity = launch.identity();
  }

  /** Guests have a folder of their own, out of which they cannot read another back end's root. */
  static Shelf shelf(Launch launch) throws IOException {
    return StateFolder.open(StateFolder.open(launch.state()).resolve("vm"));
  }

  void serve(Sockets.Door door) {
    try (SocketChannel guest = door.accept()) {
      InputStream in = Channels.newInputStream(guest);
      OutputStream out = Channels.newOutputStream(guest);
      while (true) {
        PacketReader request = Packet.readFrame(in, Request.MOST_BYTES);
        Packet reply = new Packet().flag(true);
        try {
          answer(request, reply);
        } catch (IOException e) {
          reply = RemoteShelf.refusal(e);
        }
        out.write(reply.toFrame());
      }
    } catch (IOException guestHasEnded) {
      // So has this job.
    }
  }

  private void answer(PacketReader in, Packet reply) throws IOException {
    String verb = in.text();
    String name = in.text();
    switch (verb) {
      case Request.HELLO -> greet(reply);
      case Request.RESOLVE -> {
        for (InetAddress address : InetAddress.getAllByName(granted(name))) {
          reply.bytes(address.getAddress());
        }
      }
      case Request.EXIT -> status = (int) in.number() & 0xff;
      default -> RemoteShelf.answer(shelf(launch), verb, own(name), in, reply);
    }
  }

  private void greet(Packet reply) throws IOException {
    booted.run();
    reply.number(System.currentTimeMillis());
    identity.forEach(reply::text);
    for (String name : grants.of(Grants.Kind.ENV)) {
      String value = System.getenv(name);
      reply.flag(value != null);
      if (value != null) {
        reply.text(value);
      }
    }
    for (Share share : Share.of(grants, Names::granted)) {
      boolean exists = Files.exists(share.path());
      reply.flag(exists);
      if (exists) {
        reply.flag(Files.isDirectory(share.path()));
      }
    }
  }

  private String granted(String host) throws IOException {
    String start = (host.contains(":") ? "[" + host + "]:" : host + ":").toLowerCase(Locale.ROOT);
    if (grants.of(Grants.Kind.CONNECT).stream()
        .noneMatch(grant -> grant.toLowerCase(Locale.ROOT).startsWith(start))) {
      throw new IOException("The guest asked for a host that is not granted.");
    }
    return host;
  }

  private static String own(String name) throws IOException {
    if (name.equals(Swtpm.FILE)
        || !Stream.of(name.split("/", -1)).allMatch(part -> part.matches("\\w[\\w.-]*"))) {
      throw new IOException("The guest asked for a file that is not its own.");
    }
    return name;
  }
}
