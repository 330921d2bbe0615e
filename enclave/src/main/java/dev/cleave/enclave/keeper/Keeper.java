package dev.cleave.enclave.keeper;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platform;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Answers its enclave's requests. Each is a framed packet that names a method of {@link Platform}.
 * A reply is true and the result, or false and the reason.
 */
public final class Keeper {

  static final int MOST_BYTES = 4 << 20;

  static final String IDENTITY = "identity";
  static final String KEY = "key";
  static final String EVIDENCE = "evidence";
  static final String COUNT = "count";
  static final String LOAD = "load";
  static final String STORE = "store";

  /** Opens the root and the shelf. */
  public interface Opener {
    Platform open() throws IOException;
  }

  private final Opener opener;
  private @Nullable Platform platform;

  private Keeper(Opener opener) {
    this.opener = opener;
  }

  /** Returns when the enclave has ended. */
  public static void serve(Opener opener) {
    Keeper keeper = new Keeper(opener);
    InputStream in = Streams.reading(Companion.PLATFORM);
    OutputStream out = Streams.writing(Companion.PLATFORM);
    try {
      while (true) {
        out.write(keeper.answer(Packet.readFrame(in, MOST_BYTES)).toFrame());
      }
    } catch (IOException enclaveHasEnded) {
      // So has this job.
    }
  }

  private Packet answer(PacketReader request) {
    try {
      return run(platform(), request);
    } catch (IOException e) {
      return refusal(LocalPlatform.failure(e));
    } catch (EnclaveException e) {
      return refusal(e);
    }
  }

  private static Packet refusal(EnclaveException why) {
    return new Packet().flag(false).text(String.valueOf(why.getMessage()));
  }

  /** A failure is tried again at the next request, by when it may have been mended. */
  private Platform platform() throws IOException {
    if (platform == null) {
      platform = opener.open();
    }
    return platform;
  }

  private Packet run(Platform platform, PacketReader in) throws IOException {
    Identity identity = platform.identity();
    Packet reply = new Packet().flag(true);
    switch (in.text()) {
      case IDENTITY ->
          reply
              .text(identity.backend())
              .flag(identity.debug())
              .text(identity.measurement())
              .text(identity.signer())
              .text(identity.product())
              .number(identity.version())
              .flag(platform.seals());
      case KEY -> reply.bytes(platform.key(binding(in), (int) in.number()));
      case EVIDENCE -> reply.bytes(platform.evidence(in.text(), in.bytes()));
      case COUNT -> reply.number(platform.count((int) in.number(), in.flag()));
      case LOAD -> addIfAny(reply, platform.load(binding(in), in.text()));
      case STORE -> platform.store(binding(in), in.text(), in.flag() ? in.bytes() : null);
      default -> throw new IOException("The enclave made a request of no known kind.");
    }
    return reply;
  }

  private static Sealing binding(PacketReader in) throws IOException {
    return in.flag() ? Sealing.SIGNER : Sealing.MEASUREMENT;
  }

  static Packet addIfAny(Packet packet, byte @Nullable [] bytes) {
    return bytes == null ? packet.flag(false) : packet.flag(true).bytes(bytes);
  }
}
