package dev.cleave.hostile;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Decoder;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.hostile.app.Ledger;
import dev.cleave.hostile.app.Listener;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** Takes two bytes that choose places, and then the body of a call with a value for each. */
public final class DecoderFuzzer {
  private static final Place[] PLACES = Place.values();
  private static final TypeTable TYPES = Image.types();
  private static final long LEDGER = TYPES.exports().export(new Ledger(), Exports.BY_CLASS);

  /** Kept from input to input, as a worker keeps it from call to call. */
  private static final Decoder DECODER = new Decoder(TYPES.limits());

  /** More of the boundary's frames than this in an overflow mean that it recursed itself. */
  private static final int OWN_FRAMES = 32;

  private DecoderFuzzer() {}

  public static void fuzzerTestOneInput(byte[] input) {
    accepts(input);
  }

  /** Returns false for a clean refusal, and throws for anything worse. */
  static boolean accepts(byte[] input) {
    if (input.length < 2 || input.length > Image.MESSAGE_BYTES) {
      return false;
    }
    Message in = new Message();
    int length = input.length - 2;
    System.arraycopy(
        input, 2, in.expect(Message.HEADER_BYTES + length), Message.HEADER_BYTES, length);
    Place[] places = {place(input[0]), place(input[1])};
    Object[] values = new Object[places.length];
    try {
      for (int i = 0; i < places.length; i++) {
        values[i] = DECODER.read(TYPES.profile(places[i].profile), in);
        if (values[i] instanceof Listener) {
          TYPES.imports().take(handleBefore(in), values[i]);
        }
      }
      in.requireEnd();
    } catch (Exception refused) {
      return false;
    } catch (StackOverflowError e) {
      // Hashing a list that holds itself overflows in the JDK, and fails that call alone.
      if (Arrays.stream(e.getStackTrace()).filter(DecoderFuzzer::isOwn).count() > OWN_FRAMES) {
        throw e;
      }
      return false;
    } finally {
      DECODER.reset();
    }
    for (int i = 0; i < places.length; i++) {
      if (!places[i].allows(values[i])) {
        throw new AssertionError("the decoder admitted what does not belong in " + places[i]);
      }
    }
    return true;
  }

  /** Nothing here releases dropped proxies, so they would soon use up the limit on handles. */
  private static long handleBefore(Message in) {
    in.seek(in.position() - Long.BYTES);
    return in.readLong();
  }

  private static Place place(byte choice) {
    return PLACES[Math.floorMod(choice, PLACES.length)];
  }

  private static boolean isOwn(StackTraceElement frame) {
    return frame.getClassName().startsWith("dev.cleave.boundary.");
  }

  /** Valid inputs. */
  static List<byte[]> seeds() {
    Random random = new Random(1);
    return List.of(
        input(Place.NAMES, Place.TOKEN, new Body().list(2).string("a").string("\u20ac").token()),
        input(Place.ANYTHING, Place.NAMES, new Body().list(1).string("a").repeat(0)),
        input(
            Place.ANYTHING,
            Place.RANGES,
            new Body().list(3).gadget().repeat(0).map(1).string("a").range(1, 2).repeat(2)),
        input(Place.RANGE, Place.BYTES, new Body().range(1, 2).bytes(5)),
        input(
            Place.LEDGER,
            Place.LISTENER,
            new Body().tag(Ledger.class).int64(LEDGER).live(Listener.class, 1)),
        input(Place.REJECTED, Place.TOKEN, new Body().rejected().rejected().nothing().nothing()),
        input(Place.GRAPH, Place.GRAPH, new Body().graph(Graphs.random(random, 3)).repeat(0)),
        input(Place.ANYTHING, Place.GRAPH, new Body().nothing().graph(Graphs.random(random, 6))));
  }

  private static byte[] input(Place first, Place second, Body body) {
    byte[] bytes = body.toBytes();
    List<Place> all = List.of(PLACES);
    return ByteBuffer.allocate(2 + bytes.length)
        .put((byte) all.indexOf(first))
        .put((byte) all.indexOf(second))
        .put(bytes)
        .array();
  }
}
