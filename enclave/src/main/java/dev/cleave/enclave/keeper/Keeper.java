package dev.cleave.enclave.keeper;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.enclave.Main;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Linux;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.enclave.linux.ThisProcess;
import dev.cleave.enclave.tpm.TpmRoot;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Path;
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
  static final String LOAD = "load";
  static final String STORE = "store";

  private final Identity identity;
  private final Path state;
  private final String tpm;
  private @Nullable Platform platform;

  private Keeper(String[] args) {
    boolean debug = Boolean.getBoolean(Main.DEBUG_PROPERTY);
    identity = new Identity("process", debug, args[0], args[1], args[2], Integer.parseInt(args[3]));
    state = Path.of(args[4]);
    tpm = args[5];
  }

  /** Takes the measurement, signer, product and security version, the state folder and the TPM. */
  public static void main(String[] args) throws IOException {
    ThisProcess.forbidInspection();
    Companion.begin(Companion.PLATFORM);
    Keeper keeper = new Keeper(args);
    InputStream in = Streams.reading(Companion.PLATFORM);
    OutputStream out = Streams.writing(Companion.PLATFORM);
    try {
      while (true) {
        out.write(keeper.answer(Packet.readFrame(in, MOST_BYTES)).toFrame());
      }
    } catch (IOException enclaveHasEnded) {
      Linux.exit(0);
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
      StateFolder folder = StateFolder.open(state);
      Root root =
          Boolean.getBoolean(Platforms.TPM_PROPERTY)
              ? TpmRoot.open(folder, tpm)
              : FileRoot.open(folder);
      platform = new LocalPlatform(identity, root, folder);
    }
    return platform;
  }

  private Packet run(Platform platform, PacketReader in) throws IOException {
    Packet reply = new Packet().flag(true);
    switch (in.text()) {
      case IDENTITY ->
          reply
              .text(identity.backend())
              .flag(identity.debug())
              .text(identity.measurement())
              .text(identity.signer())
              .text(identity.product())
              .number(identity.version());
      case KEY -> reply.bytes(platform.key(binding(in), (int) in.number()));
      case EVIDENCE -> reply.bytes(platform.evidence(in.text(), in.bytes()));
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
