package dev.cleave.host.sgx;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.LocalPlatform;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * Keeps an enclave's sealed secrets in the state folder. A request is a verb, a file's name and
 * maybe its bytes. A reply is true and the result, or false and the reason.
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
      String why = String.valueOf(LocalPlatform.failure(e).getMessage());
      return new Packet().flag(false).text(why).toBytes();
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
    StateFolder folder = StateFolder.open(state);
    switch (verb) {
      case "read" -> {
        byte[] bytes = folder.read(name);
        return bytes == null ? reply.flag(false) : reply.flag(true).bytes(bytes);
      }
      case "create" -> reply.bytes(folder.create(name, in.bytes()));
      case "replace" -> folder.replace(name, in.bytes());
      case "delete" -> folder.delete(name);
      default -> throw new IOException("The enclave made a request of no known kind.");
    }
    return reply;
  }
}
