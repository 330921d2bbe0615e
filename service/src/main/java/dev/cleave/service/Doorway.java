package dev.cleave.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.cleave.EnclaveException;
import dev.cleave.host.attach.Handshake;
import java.io.Closeable;
import java.io.IOException;
import java.net.ConnectException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.nio.file.attribute.UserPrincipal;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import jdk.net.ExtendedSocketOptions;

/** The socket through which hosts attach. The kernel says which user each one is. */
final class Doorway implements Closeable {
  private static final int MOST_AT_ONCE = 64;
  private static final int MOST_PATH_BYTES = 106;
  private static final long PAUSE_NANOS = 100_000_000;

  /** What lies behind the door. */
  record Inner(Lives lives, Access access, AuditLog audit, String boundary, String measurement) {}

  private final Path socket;
  private final Users users;
  private final ServerSocketChannel listener =
      ServerSocketChannel.open(StandardProtocolFamily.UNIX);
  private final Semaphore room = new Semaphore(MOST_AT_ONCE);

  private volatile boolean open;

  private Doorway(Path socket, Users users) throws IOException {
    this.socket = socket;
    this.users = users;
  }

  /** Clears away what a killed service left. The socket appears only with {@link #open}. */
  static Doorway prepare(Path socket, Users users) throws IOException {
    Path parent = socket.getParent();
    if (parent != null && parent.toFile().mkdir()) {
      Files.setPosixFilePermissions(parent, PosixFilePermissions.fromString("rwxr-xr-x"));
    }
    if (parent == null || !Files.isDirectory(parent) || !Files.isWritable(parent)) {
      throw new IOException(
          "The socket cannot be made in "
              + parent
              + ". Give --socket a path in a folder of this user's.");
    }
    if (socket.toString().getBytes(UTF_8).length > MOST_PATH_BYTES) {
      throw new IOException(
          "A socket's path has at most "
              + MOST_PATH_BYTES
              + " bytes, and "
              + socket
              + " is longer. Give a shorter --socket.");
    }
    users.requireOutOfReach(parent);
    users.requireEnterable(parent);
    if (Files.exists(socket, NOFOLLOW_LINKS)) {
      requireDead(socket);
    }
    Doorway doorway = new Doorway(socket, users);
    doorway.clear();
    Files.setPosixFilePermissions(
        Files.createDirectory(doorway.folder()), PosixFilePermissions.fromString("rwx--x--x"));
    Runtime.getRuntime().addShutdownHook(new Thread(doorway::close));
    return doorway;
  }

  private static void requireDead(Path socket) throws IOException {
    if (Files.readAttributes(socket, BasicFileAttributes.class, NOFOLLOW_LINKS).isOther()) {
      try {
        SocketChannel.open(UnixDomainSocketAddress.of(socket)).close();
      } catch (ConnectException nobodyListens) {
        return;
      }
    }
    throw new IOException(
        socket + " is in use. Stop what listens there, or give another --socket.");
  }

  Path folder() {
    return Handshake.folderOf(socket);
  }

  void open(Inner inner) throws IOException {
    listener.bind(UnixDomainSocketAddress.of(socket));
    Files.setPosixFilePermissions(socket, PosixFilePermissions.fromString("rw-rw-rw-"));
    Thread.ofPlatform().daemon().name("cleave-door").start(() -> acceptAll(inner));
    open = true;
  }

  boolean isOpen() {
    return open && listener.isOpen();
  }

  private void acceptAll(Inner inner) {
    Strangers strangers = new Strangers(inner.audit());
    while (listener.isOpen()) {
      try {
        SocketChannel channel = listener.accept();
        UserPrincipal user = channel.getOption(ExtendedSocketOptions.SO_PEERCRED).user();
        if (users.admit(user)) {
          room.acquireUninterruptibly();
          Thread.ofPlatform().daemon().start(() -> admit(channel, user, inner));
        } else {
          strangers.note(user.getName());
          turnAway(channel, user);
        }
      } catch (IOException goneOrExhausted) {
        LockSupport.parkNanos(listener.isOpen() ? PAUSE_NANOS : 0);
      }
    }
  }

  /** A stranger is not waited for, so it holds up nobody. */
  private static void turnAway(SocketChannel channel, UserPrincipal user) {
    try (Handshake host = new Handshake(channel)) {
      host.say(
          Handshake.REFUSED
              + "the user "
              + user.getName()
              + " may not attach. Name it in the service's --allow-user");
    } catch (IOException gone) {
      // It has its answer, then.
    }
  }

  private void admit(SocketChannel channel, UserPrincipal user, Inner inner) {
    try (Handshake host = new Handshake(channel)) {
      String hello = host.hear();
      host.say(
          hello.equals(Handshake.HELLO + inner.boundary())
              ? attach(host, user, inner)
              : hello.startsWith(Handshake.HELLO)
                  ? Handshake.OTHER + inner.boundary()
                  : Handshake.REFUSED
                      + "it is of another version of Cleave. Serve with the one that built the"
                      + " image");
    } catch (IOException e) {
      System.err.println(
          "cleave: a host of the user " + user.getName() + " did not attach: " + e.getMessage());
    } finally {
      room.release();
    }
  }

  /** Returns the last line of the handshake. */
  private String attach(Handshake host, UserPrincipal user, Inner inner) {
    try (HostFiles files = HostFiles.in(folder())) {
      Run run = inner.lives().await();
      files.create();
      host.say(Handshake.OPEN + files.name());
      if (!host.hear().equals(Handshake.OPENED)) {
        throw new IOException("the host broke off");
      }
      run.attach(files.name(), user, inner.access());
      return Handshake.ATTACHED + inner.measurement();
    } catch (IOException | EnclaveException e) {
      return Handshake.REFUSED + e.getMessage();
    }
  }

  private void clear() throws IOException {
    Files.deleteIfExists(socket);
    if (Files.isDirectory(folder(), NOFOLLOW_LINKS)) {
      try (Stream<Path> left = Files.list(folder())) {
        for (Path file : left.filter(HostFiles::isOne).toList()) {
          Files.deleteIfExists(file);
        }
      }
      Files.delete(folder());
    }
  }

  @Override
  public synchronized void close() {
    try {
      if (listener.isOpen()) {
        listener.close();
        clear();
      }
    } catch (IOException e) {
      // The next start clears it.
    }
  }
}
