package dev.cleave.service.secrets;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Secrets;
import dev.cleave.internal.platform.VersionFiles;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyStore;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.NavigableMap;
import java.util.stream.Stream;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;

/**
 * Secrets that are wrapped under an AES key in a hardware module. A file is the line {@code
 * cleave-wrapped 1}, a nonce of 12 bytes, and AES-GCM of the secret. The associated data is that
 * line, the secret's name, a space and its version, so no file passes for another. The JDK's AES
 * Key Wrap sends a parameter that some modules refuse.
 *
 * @param wrapped a folder of versions, or one file
 * @param slot the token's place in the library's list of slots, from 0
 * @param label of the wrapping key
 */
public record Pkcs11(String name, Path wrapped, Path library, int slot, Path pinFile, String label)
    implements Source {
  private static final byte[] HEADER = "cleave-wrapped 1\n".getBytes(UTF_8);
  private static final int NONCE_BYTES = 12;
  private static final int BODY = HEADER.length + NONCE_BYTES;
  private static final int TAG_BITS = 128;

  /** A library is set up once in a process. */
  private static final Map<String, Provider> PROVIDERS = new HashMap<>();

  private record Token(Provider provider, Key key) {
    Cipher cipher(int mode, byte[] file, String name, int version) throws GeneralSecurityException {
      Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding", provider);
      cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, file, HEADER.length, NONCE_BYTES));
      cipher.updateAAD(HEADER);
      cipher.updateAAD((name + " " + version).getBytes(UTF_8));
      return cipher;
    }
  }

  private static synchronized Provider provider(String settings) {
    return PROVIDERS.computeIfAbsent(settings, Security.getProvider("SunPKCS11")::configure);
  }

  private Token logIn(Guard guard) throws IOException {
    char[] pin = guard.readCredential(pinFile).toCharArray();
    if (!library.toString().matches("[^\"\\\\$\\p{C}]+")) {
      throw new IOException(
          "The path " + library + " may have no quote, backslash or dollar sign.");
    }
    guard.requireFixed(library);
    Provider provider;
    Key key;
    try {
      provider =
          provider("--name = cleave\nlibrary = \"" + library + "\"\nslotListIndex = " + slot);
      KeyStore store = KeyStore.getInstance("PKCS11", provider);
      store.load(null, pin);
      key = store.getKey(label, null);
    } catch (GeneralSecurityException
        | IOException
        | ProviderException
        | IllegalArgumentException e) {
      throw new IOException(
          "The token of "
              + library
              + " does not open ("
              + deepest(e)
              + "). Check the library, the slot and the PIN.",
          e);
    }
    if (key == null) {
      throw new IOException("The token has no key with the label \"" + label + "\".");
    }
    return new Token(provider, key);
  }

  @Override
  public NavigableMap<Integer, byte[]> fetch(Guard guard) throws IOException {
    guard.requireFixed(wrapped);
    NavigableMap<Integer, byte[]> versions = VersionFiles.read(wrapped);
    Token token = logIn(guard);
    for (Map.Entry<Integer, byte[]> version : versions.entrySet()) {
      byte[] file = version.getValue();
      try {
        if (file.length <= BODY
            || !Arrays.equals(file, 0, HEADER.length, HEADER, 0, HEADER.length)) {
          throw new GeneralSecurityException("it is of another format");
        }
        version.setValue(
            token
                .cipher(Cipher.DECRYPT_MODE, file, name, version.getKey())
                .doFinal(file, BODY, file.length - BODY));
      } catch (GeneralSecurityException | ProviderException e) {
        throw new IOException(
            "Version "
                + version.getKey()
                + " does not unwrap under \""
                + label
                + "\" ("
                + deepest(e)
                + "). Write it with cleave wrap, and keep its number and the secret's name.",
            e);
      }
    }
    return versions;
  }

  /** Writes the next version into the folder, and returns its file. */
  public Path add(byte[] secret) throws IOException {
    if (secret.length + BODY + TAG_BITS / Byte.SIZE > Secrets.MAX_BYTES) {
      throw new IOException("A wrapped secret has less than " + Secrets.MAX_BYTES + " bytes.");
    }
    int last;
    try (Stream<Path> files = Files.list(Files.createDirectories(wrapped))) {
      last =
          files
              .map(file -> String.valueOf(file.getFileName()))
              .filter(name -> name.matches("\\d{1,9}"))
              .mapToInt(Integer::parseInt)
              .max()
              .orElse(0);
    }
    byte[] start = ByteBuffer.allocate(BODY).put(HEADER).put(Crypto.random(NONCE_BYTES)).array();
    byte[] body;
    try {
      body = logIn(Guard.NONE).cipher(Cipher.ENCRYPT_MODE, start, name, last + 1).doFinal(secret);
    } catch (GeneralSecurityException | ProviderException e) {
      throw new IOException(
          "The token does not encrypt with AES-GCM under \"" + label + "\" (" + deepest(e) + ").",
          e);
    }
    // A service may read the folder at any time.
    Path draft = Files.createTempFile(wrapped, ".draft", "");
    Files.write(draft, ByteBuffer.allocate(BODY + body.length).put(start).put(body).array());
    Files.setPosixFilePermissions(draft, PosixFilePermissions.fromString("rw-r--r--"));
    return Files.move(draft, wrapped.resolve(String.valueOf(last + 1)));
  }

  private static String deepest(Throwable failure) {
    return failure.getCause() == null
        ? String.valueOf(failure.getMessage())
        : deepest(failure.getCause());
  }
}
