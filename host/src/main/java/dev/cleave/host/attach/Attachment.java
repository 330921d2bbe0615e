package dev.cleave.host.attach;

import dev.cleave.boundary.channel.Layout;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.inside.Door;
import dev.cleave.host.Backend;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.RandomAccessFile;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.FileChannel;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A host's way into a service's enclave: a region and two pipes of its own. */
public final class Attachment implements Backend.Running {
  private final Path socket;
  private final Transport transport;
  private String measurement = "";

  private Attachment(Path socket, Transport transport) {
    this.socket = socket;
    this.transport = transport;
  }

  /** Attaches to the first of the services whose image has this boundary. */
  public static Attachment toOneOf(List<Path> sockets, String boundary) throws IOException {
    List<String> failures = new ArrayList<>();
    for (Path socket : sockets) {
      try (Handshake service = new Handshake(connect(socket))) {
        return attach(socket, service, boundary);
      } catch (IOException e) {
        failures.add("The service at " + socket + " cannot be used: " + e.getMessage() + ".");
      }
    }
    throw new IOException(String.join(" ", failures));
  }

  private static SocketChannel connect(Path socket) throws IOException {
    try {
      return SocketChannel.open(UnixDomainSocketAddress.of(socket));
    } catch (IOException e) {
      throw new IOException(
          e.getMessage()
              + ". Start cleave serve with that --socket, in a folder that this user can enter",
          e);
    }
  }

  private static Attachment attach(Path socket, Handshake service, String boundary)
      throws IOException {
    try {
      service.say(Handshake.HELLO + boundary);
    } catch (IOException hungUp) {
      // A service that refuses this user does so without listening, and its reason is waiting.
    }
    String answer = service.hear();
    if (answer.startsWith(Handshake.OTHER)) {
      throw new IOException(
          "its image has the boundary "
              + answer.substring(Handshake.OTHER.length())
              + ", and this program needs "
              + boundary
              + ". Deploy both from one build, or from builds with the same --lock file");
    }
    if (!answer.matches(Handshake.OPEN + "[0-9a-f]+")) {
      throw refusal(answer);
    }
    String name =
        Handshake.folderOf(socket).resolve(answer.substring(Handshake.OPEN.length())).toString();
    // Opening one end of a pipe waits for the other. These two stand in until the enclave has its.
    try (RandomAccessFile region = new RandomAccessFile(name + Door.REGION, "rw");
        RandomAccessFile unusedReader = new RandomAccessFile(name + Door.TO_ENCLAVE, "rw");
        RandomAccessFile unusedWriter = new RandomAccessFile(name + Door.TO_HOST, "rw")) {
      Attachment attachment =
          new Attachment(
              socket,
              new Transport(
                  region.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, Layout.REGION_BYTES),
                  new FileInputStream(name + Door.TO_HOST),
                  new FileOutputStream(name + Door.TO_ENCLAVE)));
      try {
        service.say(Handshake.OPENED);
        answer = service.hear();
        if (!answer.matches(Handshake.ATTACHED + "[0-9a-f]+")) {
          throw refusal(answer);
        }
        attachment.measurement = answer.substring(Handshake.ATTACHED.length());
        return attachment;
      } catch (IOException e) {
        attachment.leave();
        throw e;
      }
    }
  }

  private static IOException refusal(String answer) {
    return new IOException(
        answer.startsWith(Handshake.REFUSED)
            ? answer.substring(Handshake.REFUSED.length())
            : "it does not answer as cleave serve does");
  }

  /** That of the service's image, which may be of another build than the host. */
  public String measurement() {
    return measurement;
  }

  @Override
  public Transport transport() {
    return transport;
  }

  @Override
  public String stop(Throwable cause) {
    leave();
    return "The service at " + socket + " has stopped or has dropped this host. See its log.";
  }

  private void leave() {
    try (InputStream unused = transport.doorbellIn()) {
      transport.doorbellOut().close();
    } catch (IOException e) {
      // The descriptors are closed all the same.
    }
  }
}
