package dev.cleave.host.vm;

import java.io.File;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A private folder in which QEMU meets the host and the TPM. It lasts until they have met. */
final class Sockets implements AutoCloseable {
  private final Path folder;
  private final List<ServerSocketChannel> listening = new ArrayList<>();

  /** A socket that takes one connection. */
  interface Door {
    SocketChannel accept() throws IOException;
  }

  Sockets(Path parent) throws IOException {
    folder = Files.createTempDirectory(parent, "cleave-");
  }

  Path control() {
    return file("control");
  }

  Path files() {
    return file("files");
  }

  Path tpm() {
    return file("tpm");
  }

  Path file(String name) {
    return folder.resolve(name);
  }

  synchronized Door listen(Path path) throws IOException {
    ServerSocketChannel server = ServerSocketChannel.open(StandardProtocolFamily.UNIX);
    listening.add(server);
    server.bind(UnixDomainSocketAddress.of(path));
    return () -> {
      try (server) {
        return server.accept();
      }
    };
  }

  /** What is open stays so. */
  void unlink() {
    File[] files = folder.toFile().listFiles();
    for (File file : files == null ? new File[0] : files) {
      file.delete();
    }
    folder.toFile().delete();
  }

  @Override
  public synchronized void close() {
    unlink();
    for (ServerSocketChannel server : listening) {
      try {
        server.close();
      } catch (IOException e) {
        // Nothing was written to it.
      }
    }
  }
}
