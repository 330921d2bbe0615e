package programs.datastreams;

import dev.cleave.Trusted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInput;
import java.io.DataInputStream;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.ReadableByteChannel;
import java.nio.channels.WritableByteChannel;
import java.util.Arrays;

/** Data streams and channels fill and drain the caller's own buffer. */
public final class Main {
  public static void main(String[] args) throws IOException {
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    Ledger.save(new DataOutputStream(saved));
    byte[] bytes = saved.toByteArray();
    System.out.println(bytes.length + " " + Arrays.hashCode(bytes));
    System.out.println(Ledger.load(new DataInputStream(new ByteArrayInputStream(bytes))));
    try {
      Ledger.load(new DataInputStream(new ByteArrayInputStream(bytes, 0, 100)));
    } catch (EOFException e) {
      System.out.println("cut short");
    }
    ByteArrayOutputStream copy = new ByteArrayOutputStream();
    WritableByteChannel sink = Channels.newChannel(copy);
    Ledger.pump(Channels.newChannel(new ByteArrayInputStream(bytes)), sink);
    System.out.println(Arrays.equals(bytes, copy.toByteArray()) + " " + sink.isOpen());
  }
}

@Trusted
final class Ledger {
  private static final int SIZE = 150_000;

  static void save(DataOutput out) throws IOException {
    byte[] body = new byte[SIZE + 10];
    Arrays.fill(body, (byte) 7);
    out.writeUTF("ledger");
    out.write(body, 5, SIZE);
    out.writeLong(42);
  }

  static String load(DataInput in) throws IOException {
    byte[] body = new byte[SIZE + 10];
    String name = in.readUTF();
    in.readFully(body, 5, SIZE);
    return name + " " + Arrays.hashCode(body) + " " + in.readLong();
  }

  static void pump(ReadableByteChannel from, WritableByteChannel to) throws IOException {
    ByteBuffer buffer = ByteBuffer.allocate(100_000);
    try (to) {
      while (from.read(buffer.clear()) >= 0) {
        to.write(buffer.flip());
      }
    }
  }
}
