package dev.cleave.service.secrets;

import javax.crypto.Cipher;
import java.security.GeneralSecurityException;
import java.util.HashMap;
import java.io.IOException;
import java.security.Key;
import java.security.KeyStore;
import java.util.Map;
import java.util.NavigableMap;
import java.nio.file.Path;
import java.security.Provider;
import java.security.ProviderException;
import java.security.Security;
import dev.cleave.internal.platform.VersionFiles;
import static java.util.Objects.requireNonNull;

/**
 * Keys that are wrapped, as in RFC 3394, under an AES key in a hardware module.
 *
 * @param wrapped a folder of versions, or one file
 * @param slot the token's place in the library's list of slots
 * @param label of the wrapping key
 */
public record Pkcs11(Path wrapped, Path library, int slot, Path pinFile, String label) implements Source {
  /** A library is set up once in a process. */
  private static final Map<String, Provider> PROVIDERS = new HashMap<>();

  private static synchronized Provider provider(String settings) {
    return PROVIDERS.computeIfAbsent(settings, Security.getProvider("SunPKCS11")::configure);
  }

  @Override
  public NavigableMap<Integer, byte[]> fetch(Guard guard) throws IOException {
    NavigableMap<Integer, byte[]> versions = VersionFiles.read(wrapped);
    char[] pin = guard.readCredential(pinFile).toCharArray();
    Provider provider;
    Key key;
    try {
      provider = provider(settings());
      KeyStore token = KeyStore.getInstance("PKCS11", provider);
      token.load(null, pin);
      key = token.getKey(label, null);
    } catch (GeneralSecurityException | IOException | ProviderException | IllegalArgumentException e) {
      throw new IOException(
          "The token in slot " + slot + " of " + library + " does not open (" + deepest(e) + "). Check the library, the slot and the PIN.", e);
    }
    if (key == null) {
      throw new IOException("The token has no key with the label \"" + label + "\".");
    }
    for (Map.Entry<Integer, byte[]> version : versions.entrySet()) {
      try {
        Cipher cipher = Cipher.getInstance("AES/KW/NoPadding", provider);
        cipher.init(Cipher.UNWRAP_MODE, key);
        version.setValue(
            requireNonNull(cipher.unwrap(version.getValue(), "Generic", Cipher.SECRET_KEY).getEncoded(), "the token does not let it out"));
      } catch (GeneralSecurityException | RuntimeException e) {
        throw new IOException(
            "Version " + version.getKey() + " does not unwrap (" + deepest(e) + "). Wrap it under \"" + label + "\" with AES Key Wrap.", e);
      }
    }
    return versions;
  }

  /** To the JDK, a mechanism is legacy if the token unwraps with it and does not encrypt. */
  private String settings() throws IOException {
    if (!library.toString().matches("[^\"\\\\$\\p{C}]+")) {
      throw new IOException("its path has a quote, a backslash or a dollar sign");
    }
    return """
        --name = cleave
        library = "%s"
        slotListIndex = %d
        allowLegacy = true
        attributes(import, CKO_SECRET_KEY, *) = {
          CKA_SENSITIVE = false
          CKA_EXTRACTABLE = true
        }
        """
        .formatted(library, slot);
  }

  private static String deepest(Throwable failure) {
    return failure.getCause() == null ? String.valueOf(failure.getMessage()) : deepest(failure.getCause());
  }
}
