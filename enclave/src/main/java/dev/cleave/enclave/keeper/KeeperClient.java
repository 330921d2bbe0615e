package dev.cleave.enclave.keeper;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.enclave.Main;
import dev.cleave.enclave.linux.Companion;
import dev.cleave.enclave.linux.Streams;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.Platforms;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The enclave's end. It asks once for its identity and for each key. */
public final class KeeperClient implements Platform {
  private final InputStream in = Streams.reading(Companion.PLATFORM);
  private final OutputStream out = Streams.writing(Companion.PLATFORM);
  private final Map<Integer, byte[]> keys = new ConcurrentHashMap<>();
  private volatile @Nullable Identity identity;

  /** Known with the identity. */
  private volatile boolean seals;

  /**
   * False from a request until its whole reply. An error between must not pass that to the next.
   */
  private boolean inStep = true;

  private KeeperClient() {}

  public static void install(boolean tryNow) throws IOException {
    KeeperClient client = new KeeperClient();
    Platforms.install(client);
    try {
      if (tryNow) {
        client.identity();
      }
    } catch (EnclaveException e) {
      throw new IOException(e.getMessage(), e);
    }
  }

  private synchronized PacketReader ask(Packet request) throws IOException {
    byte[] frame = request.toFrame();
    if (frame.length > Keeper.MOST_BYTES) {
      throw new EnclaveException("A name or data is far over its limit.");
    }
    if (!inStep) {
      throw new IOException("an earlier request was cut off");
    }
    inStep = false;
    out.write(frame);
    PacketReader reply = Packet.readFrame(in, Keeper.MOST_BYTES);
    inStep = true;
    if (!reply.flag()) {
      throw new EnclaveException(reply.text());
    }
    return reply;
  }

  private static Packet request(String verb, Sealing binding) {
    return new Packet().text(verb).flag(binding == Sealing.SIGNER);
  }

  /** Only a new enclave gets a new keeper. */
  private static EnclaveException lost(IOException cause) {
    Main.stop("the process that keeps its root key no longer answers");
    return new EnclaveException("The keeper is gone.", cause);
  }

  @Override
  public Identity identity() {
    Identity known = identity;
    try {
      if (known == null) {
        PacketReader r = ask(new Packet().text(Keeper.IDENTITY));
        known = new Identity(r.text(), r.flag(), r.text(), r.text(), r.text(), (int) r.number());
        seals = r.flag();
        identity = known;
      }
      return known;
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public boolean seals() {
    identity();
    return seals;
  }

  @Override
  public byte[] key(Sealing binding, int version) {
    int index = binding == Sealing.SIGNER ? version : ~version;
    byte[] key = keys.get(index);
    try {
      if (key == null) {
        key = ask(request(Keeper.KEY, binding).number(version)).bytes();
        keys.put(index, key);
      }
      return key;
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public byte[] evidence(String purpose, byte[] data) {
    try {
      return ask(new Packet().text(Keeper.EVIDENCE).text(purpose).bytes(data)).bytes();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public long count(int index, boolean advanceFirst) {
    try {
      return ask(new Packet().text(Keeper.COUNT).number(index).flag(advanceFirst)).number();
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public byte @Nullable [] load(Sealing binding, String name) {
    try {
      PacketReader reply = ask(request(Keeper.LOAD, binding).text(name));
      return reply.flag() ? reply.bytes() : null;
    } catch (IOException e) {
      throw lost(e);
    }
  }

  @Override
  public void store(Sealing binding, String name, byte @Nullable [] sealed) {
    try {
      ask(Keeper.addIfAny(request(Keeper.STORE, binding).text(name), sealed));
    } catch (IOException e) {
      throw lost(e);
    }
  }
}
