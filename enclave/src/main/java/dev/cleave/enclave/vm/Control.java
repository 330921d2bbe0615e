package dev.cleave.enclave.vm;

import dev.cleave.boundary.vm.Request;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Shelf;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/** The guest's end of the control port. The host keeps the shelf, on which nothing is secret. */
final class Control implements Shelf {
  private final InputStream in;
  private final OutputStream out;

  Control(int port) {
    in = Streams.reading(port);
    out = Streams.writing(port);
  }

  static Packet packet(Request request) {
    return new Packet().text(request.name());
  }

  synchronized PacketReader ask(Packet request) throws IOException {
    out.write(request.toFrame());
    PacketReader reply = Packet.readFrame(in, Request.MOST_BYTES);
    if (!reply.flag()) {
      throw new IOException(reply.text());
    }
    return reply;
  }

  @Override
  public byte @Nullable [] read(String name) throws IOException {
    PacketReader reply = ask(packet(Request.READ).text(name));
    return reply.flag() ? reply.bytes() : null;
  }

  @Override
  public byte[] create(String name, byte[] bytes) throws IOException {
    return ask(packet(Request.CREATE).text(name).bytes(bytes)).bytes();
  }

  @Override
  public void replace(String name, byte[] bytes) throws IOException {
    ask(packet(Request.REPLACE).text(name).bytes(bytes));
  }

  @Override
  public void delete(String name) throws IOException {
    ask(packet(Request.DELETE).text(name));
  }

  @Override
  public String place(String name) {
    return "vm/" + name + " in the state folder";
  }
}
