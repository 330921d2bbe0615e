package dev.cleave.polyglot;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import org.graalvm.polyglot.Value;
import org.graalvm.polyglot.proxy.ProxyExecutable;
import org.graalvm.polyglot.proxy.ProxyObject;

/**
 * What JavaScript's stand-ins for Node's modules are built on. A call that fails returns the name
 * of its error, such as {@code ENOENT}, as a string.
 */
final class SystemCalls {
  private static final SecureRandom RANDOM = new SecureRandom();

  private SystemCalls() {}

  private interface Call {
    Object run(Value[] arguments) throws IOException, GeneralSecurityException;
  }

  static Map<String, Object> of(boolean inside) {
    Map<String, Call> calls = new HashMap<>();
    calls.put("readFile", given -> ByteBuffer.wrap(Files.readAllBytes(path(given))));
    calls.put("exists", given -> Files.exists(path(given)));
    calls.put("env", given -> ProxyObject.fromMap(new HashMap<>(System.getenv())));
    calls.put("cwd", given -> Path.of("").toAbsolutePath().toString());
    calls.put("nanoTime", given -> (double) System.nanoTime());
    calls.put("randomBytes", given -> ByteBuffer.wrap(random(given[0].asInt())));
    calls.put(
        "digest",
        given ->
            ByteBuffer.wrap(
                MessageDigest.getInstance(given[0].asString()).digest(Contexts.bytes(given[1]))));
    calls.put("hmac", SystemCalls::hmac);
    calls.put(
        "isEqual",
        given -> MessageDigest.isEqual(Contexts.bytes(given[0]), Contexts.bytes(given[1])));
    if (!inside) {
      calls.put("readInput", given -> ByteBuffer.wrap(System.in.readAllBytes()));
      calls.put("writeFile", SystemCalls::writeFile);
      calls.put(
          "sleep",
          given -> {
            LockSupport.parkNanos((long) given[0].asDouble());
            return true;
          });
    }
    Map<String, Object> natives = new HashMap<>();
    calls.forEach((name, call) -> natives.put(name, (ProxyExecutable) given -> run(call, given)));
    return natives;
  }

  private static Object run(Call call, Value[] arguments) {
    try {
      return call.run(arguments);
    } catch (NoSuchFileException e) {
      return "ENOENT";
    } catch (AccessDeniedException e) {
      return "EACCES";
    } catch (IOException e) {
      return "EIO";
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      return "EINVAL";
    }
  }

  private static Path path(Value[] arguments) {
    return Path.of(arguments[0].asString());
  }

  private static byte[] random(int count) {
    byte[] bytes = new byte[count];
    RANDOM.nextBytes(bytes);
    return bytes;
  }

  private static Object hmac(Value[] arguments) throws GeneralSecurityException {
    Mac mac = Mac.getInstance(arguments[0].asString());
    byte[] key = Contexts.bytes(arguments[1]);
    // The JDK refuses an empty key, and HMAC pads every key with zeros.
    mac.init(new SecretKeySpec(key.length == 0 ? new byte[1] : key, mac.getAlgorithm()));
    return ByteBuffer.wrap(mac.doFinal(Contexts.bytes(arguments[2])));
  }

  private static Object writeFile(Value[] arguments) throws IOException {
    Files.write(
        path(arguments),
        Contexts.bytes(arguments[1]),
        StandardOpenOption.CREATE,
        StandardOpenOption.WRITE,
        arguments[2].asBoolean()
            ? StandardOpenOption.APPEND
            : StandardOpenOption.TRUNCATE_EXISTING);
    return true;
  }
}
