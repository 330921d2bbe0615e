package dev.cleave.hostile;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Lane;
import dev.cleave.boundary.channel.Offsets;
import dev.cleave.boundary.channel.Transport;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;

/**
 * Takes a word, which is both a ring's count of bytes written and a lane's state, and then the
 * bytes that lie in that ring and that lane.
 */
public final class ChannelFuzzer {
  private static final int RINGS_OF_THE_BELL = 8;
  private static final ByteBuffer REGION = RawHost.newRegion();
  private static final byte[] ZEROS = new byte[Offsets.RING_BYTES];

  private ChannelFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    deliveries(input);
  }

  /** Returns how many messages came, and throws for anything but those or an IOException. */
  static int deliveries(byte[] input) {
    if (input.length < Long.BYTES || input.length > Offsets.RING_BYTES) {
      return 0;
    }
    int inRing = input.length - Long.BYTES;
    int inLane = Math.min(input.length, Long.BYTES + Offsets.LANE_CAPACITY);
    InputStream bell = new ByteArrayInputStream(new byte[RINGS_OF_THE_BELL]);
    Channel channel = open(Side.ENCLAVE, REGION, bell);
    Lane lane = channel.openLane(1);
    REGION.put(Offsets.WRITTEN, input, 0, Long.BYTES);
    REGION.put(Offsets.inRing(0), input, Long.BYTES, inRing);
    REGION.put(Offsets.FIRST_LANE, input, 0, inLane);
    try {
      return poll(lane) + drain(channel);
    } finally {
      REGION.put(Offsets.inRing(0), ZEROS, 0, inRing);
      REGION.put(Offsets.FIRST_LANE, ZEROS, 0, inLane);
    }
  }

  private static int poll(Lane lane) {
    Message message = new Message();
    try {
      return lane.poll(message) ? count(message, Offsets.LANE_CAPACITY) : 0;
    } catch (IOException closed) {
      return 0;
    }
  }

  private static int drain(Channel channel) {
    int messages = 0;
    try {
      while (true) {
        messages += count(channel.receive(), Image.MESSAGE_BYTES);
      }
    } catch (IOException closed) {
      return messages;
    }
  }

  private static int count(Message message, int limit) {
    if (message.length() < Message.HEADER_BYTES || message.size() > limit) {
      throw new AssertionError("a message of " + message.size() + " bytes came through");
    }
    return 1;
  }

  private static Channel open(Side side, ByteBuffer region, InputStream bell) {
    Transport transport = new Transport(region, bell, OutputStream.nullOutputStream());
    return new Channel(side, transport, Image.MESSAGE_BYTES);
  }

  /** Valid inputs: small messages, an attachment, a message over the limit, and a lane. */
  static List<byte[]> seeds() throws IOException {
    Body small = new Body().string("small");
    return List.of(
        onRing(small, small),
        onRing(new Body().bytes(Message.ATTACHED_BYTES), small),
        onRing(new Body().bytes(Image.MESSAGE_BYTES + 1), small),
        onLane(small.message));
  }

  private static byte[] onRing(Body... bodies) throws IOException {
    ByteBuffer region = RawHost.newRegion();
    Channel host = open(Side.HOST, region, InputStream.nullInputStream());
    for (Body body : bodies) {
      host.send(body.message);
    }
    byte[] input = new byte[Long.BYTES + (int) region.getLong(Offsets.WRITTEN)];
    region.get(Offsets.WRITTEN, input, 0, Long.BYTES);
    region.get(Offsets.inRing(0), input, Long.BYTES, input.length - Long.BYTES);
    return input;
  }

  private static byte[] onLane(Message message) {
    ByteBuffer region = RawHost.newRegion();
    open(Side.ENCLAVE, region, InputStream.nullInputStream()).openLane(1);
    open(Side.HOST, region, InputStream.nullInputStream()).claimLane(null).post(message, false);
    byte[] input = new byte[Long.BYTES + message.length()];
    region.get(Offsets.FIRST_LANE, input);
    return input;
  }
}
