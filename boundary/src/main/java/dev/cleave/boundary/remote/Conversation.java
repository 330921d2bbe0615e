package dev.cleave.boundary.remote;

import dev.cleave.boundary.inside.Inside;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.internal.platform.Supplies;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Secrets;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Answers one client's requests. A request runs only once the whole of it has come. */
final class Conversation {
  private final Gate gate;
  private final PublicKey ownKey;
  private final int mostBytes;
  private String client = "";

  private final ByteBuffer length = ByteBuffer.allocate(Integer.BYTES);
  private @Nullable ByteBuffer request;

  /** How much of the request is still to come. Only its start is kept if it is too long. */
  private int missing;

  Conversation(Gate gate, PublicKey ownKey, int mostBytes) {
    this.gate = gate;
    this.ownKey = ownKey;
    this.mostBytes = mostBytes;
  }

  void identify(PublicKey key) {
    client = Crypto.fingerprint(key);
  }

  private boolean isAmong(String[] fingerprints) {
    return List.of(fingerprints).contains(client);
  }

  /** Takes bytes up to the end of a request, and returns its reply if that end has come. */
  @SuppressWarnings("ByteBufferBackingArray") // It is allocated here.
  byte @Nullable [] hear(ByteBuffer plain) throws IOException {
    if (request == null) {
      if (length.put(plain.get()).hasRemaining()) {
        return null;
      }
      missing = length.clear().getInt(0);
      if (missing <= 0) {
        throw new IOException("a request of impossible length");
      }
      // A stranger cannot make the enclave allocate.
      boolean known = isAmong(gate.clients()) || isAmong(gate.provisioners());
      request =
          ByteBuffer.allocate(known && missing <= mostBytes ? missing : Math.min(missing, 64));
    }
    ByteBuffer whole = request;
    int count = Math.min(missing, plain.remaining());
    whole.put(plain.slice(plain.position(), Math.min(count, whole.remaining())));
    plain.position(plain.position() + count);
    missing -= count;
    if (missing > 0) {
      return null;
    }
    request = null;
    return answer(new PacketReader(whole.array()), whole.capacity() == length.getInt(0)).toFrame();
  }

  private Packet answer(PacketReader in, boolean kept) {
    try {
      String verb = in.text();
      if (verb.equals(Protocol.PROVISION) || verb.equals(Protocol.SUPPLY)) {
        requireListed(gate.provisioners(), "provisioners");
      } else if (!verb.equals(Protocol.ATTEST)) {
        requireListed(gate.clients(), "clients");
      }
      if (!kept) {
        throw new EnclaveException(
            "The request is over the limit of "
                + mostBytes
                + " bytes. Raise message under [limits] in cleave.toml.");
      }
      return switch (verb) {
        case Protocol.ATTEST -> attest(in);
        case Protocol.PROVISION -> provision(in);
        case Protocol.SUPPLY -> supply(in);
        case Protocol.CALL -> call(in);
        default -> throw new IOException("it is of no known kind");
      };
    } catch (IOException e) {
      return refusal("The request is malformed: " + e.getMessage() + ".");
    } catch (EnclaveException e) {
      return refusal(String.valueOf(e.getMessage()));
    }
  }

  private static Packet refusal(String why) {
    return new Packet().text(Protocol.REFUSED).text(why);
  }

  private void requireListed(String[] fingerprints, String key) {
    if (!isAmong(fingerprints)) {
      throw new EnclaveException(
          (client.isEmpty()
                  ? "The client showed no key"
                  : "The key sha256:" + client + " is not listed")
              + " for this. Use one that is under "
              + key
              + " in the [remote] of the image's cleave.toml.");
    }
  }

  private Packet attest(PacketReader in) throws IOException {
    byte[] nonce = in.bytes();
    in.requireEnd();
    if (nonce.length != Protocol.NONCE_BYTES) {
      throw new IOException("its nonce has another length");
    }
    byte[] binding = Protocol.binding(ownKey, nonce);
    return new Packet()
        .text(Protocol.OK)
        .bytes(Platforms.current().evidence(Identity.CHANNEL, binding));
  }

  private static Packet provision(PacketReader in) throws IOException {
    String name = in.text();
    Sealing binding = in.flag() ? Sealing.SIGNER : Sealing.MEASUREMENT;
    boolean replace = in.flag();
    byte[] secret = in.bytes();
    in.requireEnd();
    Secrets.write(name, secret, binding, replace);
    return new Packet().text(Protocol.OK);
  }

  private static Packet supply(PacketReader in) throws IOException {
    Keyring ring = Keyring.read(in.bytes());
    in.requireEnd();
    Supplies.fromBroker(ring);
    return new Packet().text(Protocol.OK);
  }

  private Packet call(PacketReader in) throws IOException {
    String wanted = in.text();
    List<String> offered = new ArrayList<>();
    for (String name : gate.names()) {
      Shape[] shapes = gate.shapes(offered.size());
      String signature = Shape.signature(name, shapes);
      if (signature.equals(wanted)) {
        return run(offered.size(), shapes, in);
      }
      offered.add(signature);
    }
    return refusal("There is no remote entry " + wanted + ". The enclave has " + offered + ".");
  }

  private Packet run(int entry, Shape[] shapes, PacketReader in) {
    try {
      @Nullable Object[] arguments = Shape.readAll(shapes, shapes.length - 1, in, gate);
      in.requireEnd();
      Packet reply = new Packet().text(Protocol.OK);
      shapes[shapes.length - 1].write(gate.invoke(entry, arguments), reply, gate);
      return reply;
    } catch (Throwable thrown) {
      Inside.log(gate.names()[entry], thrown);
      String message =
          thrown instanceof ExceptionInInitializerError ? String.valueOf(thrown.getCause()) : thrown.getMessage();
      return new Packet()
          .text(Protocol.THREW)
          .text(thrown.getClass().getName())
          .text(message == null ? "" : message);
    }
  }
}
