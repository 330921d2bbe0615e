package dev.cleave.enclave.vm;

import dev.cleave.boundary.vm.Request;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.RemoteShelf;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/** The guest's end of the control port. The host keeps the shelf, on which nothing is secret. */
final class Control extends RemoteShelf {
  private final InputStream in;
  private final OutputStream out;

  Control(int port) {
    in = Streams.reading(port);
    out = Streams.writing(port);
  }

  @Override
  protected synchronized PacketReader exchange(Packet request) throws IOException {
    out.write(request.toFrame());
    return Packet.readFrame(in, Request.MOST_BYTES);
  }

  @Override
  public String place(String name) {
    return "vm/" + name + " in the state folder";
  }
}
