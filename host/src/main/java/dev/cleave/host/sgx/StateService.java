package dev.cleave.host.sgx;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.RemoteShelf;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps an enclave's sealed secrets in the state folder, as the far end of a {@link RemoteShelf}.
 *
 * @param direct whether there is no SGX, so that the enclave needs a root key and an identity too
 * @param identity the measurement, signer, product and security version
 */
record StateService(Path state, boolean direct, List<String> identity) {
  private static final Pattern SECRET = Pattern.compile("secrets(/\\p{Alnum}[\\w.-]*){2}");
  private static final Set<String> ROOT_FILES = Set.of("root.key", "platform.pem");

  byte[] answer(byte[] request) {
    try {
      return run(new PacketReader(request)).toBytes();
    } catch (IOException e) {
      return RemoteShelf.refusal(e).toBytes();
    }
  }

  private Packet run(PacketReader in) throws IOException {
    String verb = in.text();
    String name = in.text();
    Packet reply = new Packet().flag(true);
    if (verb.equals("identity")) {
      identity.subList(0, 3).forEach(reply::text);
      return reply.number(Integer.parseInt(identity.get(3)));
    }
    if (!SECRET.matcher(name).matches() && !(direct && ROOT_FILES.contains(name))) {
      throw new IOException(
          "The enclave asked for a file of the state folder that is not its own.");
    }
    RemoteShelf.answer(StateFolder.open(state), verb, name, in, reply);
    return reply;
  }
}
