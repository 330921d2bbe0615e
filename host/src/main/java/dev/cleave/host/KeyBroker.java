package dev.cleave.host;

import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.remote.Address;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Keyring;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;

/** Dials {@code cleave keys} for an enclave. The secrets pass through here encrypted. */
public final class KeyBroker {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final String address;
  private final int gate;

  /** Fails if the image could take nothing from a broker. */
  public KeyBroker(String address, Schema schema) throws IOException {
    this.address = address;
    gate = Relay.gateOf(schema);
    if (gate < 0) {
      throw new IOException(
          "This image takes secrets from no broker. List the broker's key as provisioners under"
              + " [remote] in cleave.toml, and build again.");
    }
  }

  /** Returns the names and versions that the enclave got. */
  public Keyring supply(Endpoint enclave) throws IOException {
    long before = deliveries(enclave).number();
    InetSocketAddress broker = Address.parse(address);
    try (Socket socket = new Socket()) {
      socket.connect(broker, TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      Relay.carry(socket, enclave, gate);
    } catch (IOException e) {
      // A broker that has delivered may hang up before the enclave's last word.
      if (deliveries(enclave).number() == before) {
        throw new IOException(
            "The broker at "
                + address
                + " failed ("
                + e.getMessage()
                + "). Start cleave keys there, or see its output.",
            e);
      }
    }
    PacketReader after = deliveries(enclave);
    if (after.number() == before) {
      throw new IOException("The broker at " + address + " released nothing. Its output says why.");
    }
    return Keyring.read(after.bytes());
  }

  /** Their number, and the outline of the last. */
  private static PacketReader deliveries(Endpoint enclave) {
    Call call = enclave.begin(Service.BROKERED);
    call.invoke();
    byte[] answer = call.in().readBytes();
    call.end();
    return new PacketReader(answer);
  }
}
