package dev.cleave.internal.platform;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * A shelf that the host keeps for an enclave, and may lie about. A request is a verb, a name and
 * maybe bytes. A reply is true and the result, or false and the reason.
 */
public abstract class RemoteShelf implements Shelf {
  private static final String READ = "read";
  private static final String CREATE = "create";
  private static final String REPLACE = "replace";
  private static final String DELETE = "delete";

  /** Carries a request to the host, and its reply back. */
  protected abstract PacketReader exchange(Packet request) throws IOException;

  public static Packet request(String verb, String name) {
    return new Packet().text(verb).text(name);
  }

  /** Returns the result. A back end may add verbs of its own. */
  public final PacketReader ask(Packet request) throws IOException {
    PacketReader reply = exchange(request);
    if (!reply.flag()) {
      throw new IOException(reply.text());
    }
    return reply;
  }

  @Override
  public final byte @Nullable [] read(String name) throws IOException {
    PacketReader reply = ask(request(READ, name));
    return reply.flag() ? reply.bytes() : null;
  }

  @Override
  public final byte[] create(String name, byte[] bytes) throws IOException {
    return ask(request(CREATE, name).bytes(bytes)).bytes();
  }

  @Override
  public final void replace(String name, byte[] bytes) throws IOException {
    ask(request(REPLACE, name).bytes(bytes));
  }

  @Override
  public final void delete(String name) throws IOException {
    ask(request(DELETE, name));
  }

  /** On the host, which has checked that the name is the enclave's to use: adds the result. */
  public static void answer(Shelf shelf, String verb, String name, PacketReader in, Packet reply)
      throws IOException {
    switch (verb) {
      case READ -> {
        byte[] bytes = shelf.read(name);
        reply.flag(bytes != null);
        if (bytes != null) {
          reply.bytes(bytes);
        }
      }
      case CREATE -> reply.bytes(shelf.create(name, in.bytes()));
      case REPLACE -> shelf.replace(name, in.bytes());
      case DELETE -> shelf.delete(name);
      default -> throw new IOException("The enclave made a request of no known kind.");
    }
  }

  /** On the host: the reply to a request that failed. */
  public static Packet refusal(IOException why) {
    return new Packet().flag(false).text(String.valueOf(LocalPlatform.failure(why).getMessage()));
  }
}
