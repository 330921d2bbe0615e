package dev.cleave.enclave.sgx;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.inside.Inside;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Shelf;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The host's state folder, reached over the channel. The host may answer anything, so on hardware
 * nothing but sealed secrets is kept there.
 */
final class HostShelf implements Shelf {
  private static PacketReader ask(Packet request) throws IOException {
    Call call = Inside.caller().begin(Service.BACK_END);
    call.out().writeArray(request.toBytes());
    call.invoke();
    PacketReader reply;
    try {
      reply = new PacketReader(call.in().readBytes());
    } finally {
      call.end();
    }
    if (!reply.flag()) {
      throw new IOException(reply.text());
    }
    return reply;
  }

  private static Packet request(String verb, String name) {
    return new Packet().text(verb).text(name);
  }

  /** Who the host says this enclave is. It is asked only where no hardware can tell. */
  static Identity identity(String backend, boolean debug) throws IOException {
    PacketReader in = ask(request("identity", ""));
    return new Identity(backend, debug, in.text(), in.text(), in.text(), (int) in.number());
  }

  @Override
  public byte @Nullable [] read(String name) throws IOException {
    PacketReader reply = ask(request("read", name));
    return reply.flag() ? reply.bytes() : null;
  }

  @Override
  public byte[] create(String name, byte[] bytes) throws IOException {
    return ask(request("create", name).bytes(bytes)).bytes();
  }

  @Override
  public void replace(String name, byte[] bytes) throws IOException {
    ask(request("replace", name).bytes(bytes));
  }

  @Override
  public void delete(String name) throws IOException {
    ask(request("delete", name));
  }

  @Override
  public String place(String name) {
    return name + " in the state folder";
  }
}
