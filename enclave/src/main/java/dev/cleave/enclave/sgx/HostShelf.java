package dev.cleave.enclave.sgx;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.inside.Inside;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.RemoteShelf;
import java.io.IOException;

/**
 * The host's state folder, reached over the channel. The host may answer anything, so on hardware
 * nothing but sealed secrets is kept there.
 */
final class HostShelf extends RemoteShelf {
  @Override
  protected PacketReader exchange(Packet request) {
    Call call = Inside.caller().begin(Service.BACK_END);
    call.out().writeArray(request.toBytes());
    call.invoke();
    try {
      return new PacketReader(call.in().readBytes());
    } finally {
      call.end();
    }
  }

  /** Who the host says this enclave is. It is asked only where no hardware can tell. */
  static Identity identity(String backend, boolean debug) throws IOException {
    PacketReader in = new HostShelf().ask(request("identity", ""));
    return new Identity(backend, debug, in.text(), in.text(), in.text(), (int) in.number());
  }

  @Override
  public String place(String name) {
    return name + " in the state folder";
  }
}
