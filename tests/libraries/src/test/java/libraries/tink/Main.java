package libraries.tink;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.crypto.tink.Aead;
import com.google.crypto.tink.InsecureSecretKeyAccess;
import com.google.crypto.tink.KeysetHandle;
import com.google.crypto.tink.PublicKeySign;
import com.google.crypto.tink.PublicKeyVerify;
import com.google.crypto.tink.RegistryConfiguration;
import com.google.crypto.tink.TinkProtoKeysetFormat;
import com.google.crypto.tink.aead.AeadConfig;
import com.google.crypto.tink.aead.PredefinedAeadParameters;
import com.google.crypto.tink.signature.PredefinedSignatureParameters;
import com.google.crypto.tink.signature.SignatureConfig;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;

/** Tink encrypts, signs, serializes a keyset, and refuses a changed message. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.seal("a secret"));
    System.out.println(Inside.sign());
  }
}

@Trusted
final class Inside {
  static String seal(String text) throws GeneralSecurityException {
    AeadConfig.register();
    KeysetHandle made = KeysetHandle.generateNew(PredefinedAeadParameters.AES256_GCM);
    KeysetHandle keys =
        TinkProtoKeysetFormat.parseKeyset(
            TinkProtoKeysetFormat.serializeKeyset(made, InsecureSecretKeyAccess.get()),
            InsecureSecretKeyAccess.get());
    Aead aead = keys.getPrimitive(RegistryConfiguration.get(), Aead.class);
    byte[] sealed = aead.encrypt(text.getBytes(UTF_8), new byte[1]);
    String opened = new String(aead.decrypt(sealed, new byte[1]), UTF_8);
    try {
      return "opened " + aead.decrypt(sealed, new byte[2]).length;
    } catch (GeneralSecurityException e) {
      return opened + " " + sealed.length + " " + e.getMessage();
    }
  }

  static String sign() throws GeneralSecurityException {
    SignatureConfig.register();
    KeysetHandle keys = KeysetHandle.generateNew(PredefinedSignatureParameters.ECDSA_P256);
    byte[] signature =
        keys.getPrimitive(RegistryConfiguration.get(), PublicKeySign.class).sign(new byte[3]);
    keys.getPublicKeysetHandle()
        .getPrimitive(RegistryConfiguration.get(), PublicKeyVerify.class)
        .verify(signature, new byte[3]);
    return "verified";
  }
}
